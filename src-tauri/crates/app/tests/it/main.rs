mod bindings;
mod support;
