mod accounts;
mod bindings;
mod damage;
mod fixtures;
mod library;
mod rivals;
mod support;
