"""`make phone`: the folder of static files that is the app."""
