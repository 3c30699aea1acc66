mod downloads;
mod site_replies;
mod support;
