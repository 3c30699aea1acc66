mod accounts;
mod bindings;
mod damage;
mod downloads;
mod fixtures;
mod library;
mod rivals;
mod support;
