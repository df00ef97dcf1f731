mod calendar;
mod figures;
mod fold;
mod money;
mod numeral;
mod script;
mod sentences;
