mod calendar;
mod fold;
mod numeral;
mod script;
mod sentences;
