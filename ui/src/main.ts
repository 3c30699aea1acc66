import { mount } from 'svelte';
import App from './App.svelte';
import { keepMovesWithTheirNumbers } from './design/moveNumbers';
import { fitAboveKeyboard } from './platform/device';
import './design/tokens.css';
import './design/base.css';

fitAboveKeyboard();
keepMovesWithTheirNumbers(document.body);
mount(App, { target: document.body });
