"""The committee's pages: the cards, the accounts, the history, and cases that travel."""

from renonce.adapters.web.committee import accounts, history, parcels, play, replay, settling

PAGES = (play, replay, history, accounts, settling, parcels)
