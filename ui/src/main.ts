import { mount } from 'svelte';
import App from './App.svelte';
import { fitAboveKeyboard } from './platform/device';
import './design/tokens.css';
import './design/base.css';

fitAboveKeyboard();
mount(App, { target: document.body });
