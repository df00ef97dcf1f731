mod calendar;
mod figures;
mod fold;
mod numeral;
mod script;
mod sentences;
