"""The 2017 Laws of Duplicate Bridge: a module for each Law, a function for each clause."""
