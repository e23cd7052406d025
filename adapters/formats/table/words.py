"""Reads the words of a table record, in English or French."""

import re
from collections.abc import Mapping
from typing import TypeVar

from renonce.adapters.errors import Remedy
from renonce.adapters.formats.record import Unreadable
from renonce.adapters.wording import remedies
from renonce.adapters.wording.language import N_, Language, spoken
from renonce.adapters.wording.notation import NOTATIONS, Notation, plain
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import TRICKS, Card, Suit
from renonce.domain.contract import DOUBLE, PASS, REDOUBLE, Call, Contract
from renonce.domain.laws import law12
from renonce.domain.seats import Seat, Side

T = TypeVar("T")

FRENCH = {
    "board": "étui",
    "vulnerable": "vulnérabilité",
    "dealer": "donneur",
    "event": "épreuve",
    "site": "lieu",
    "stage": "phase",
    "session": "séance",
    "round": "tour",
    "room": "salle",
    "scoring": "marque",
    "pair": "paire",
    "player": "joueur",
    "auction": "enchères",
    "call": "déclaration déclare",
    "alert": "alerte",
    "deal": "donne",
    "won": "gagnées",
    "from-trick": "depuis-la-levée",
    "contract": "contrat",
    "passed-out": "passe-général",
    "traveller": "fiche-ambulante",
    "play": "jeu joue",
    "ask": "demande",
    "void": "chicane",
    "has": "en-a",
    "correct": "corrige",
    "withdraw": "reprend",
    "name": "nomme",
    "lead": "attaque",
    "demand": "exige",
    "forbid": "interdit",
    "free": "libre",
    "penalty": "pénalisée",
    "minor": "secondaire",
    "irregularity": "irrégularité",
    "opening-lead": "entame-hors-tour",
    "lead-out-of-turn": "attaque-hors-tour",
    "seat": "siège",
    "due": "au-tour-de",
    "circumstance": "circonstance",
    "misled": "mal-informé",
    "dummy-seen": "mort-vu",
    "hand-shown": "main-montrée",
    "last-trick": "dernière-levée",
    "played-on": "jeu-poursuivi",
    "face-down": "face-cachée",
    "wrong-side": "mauvais-camp",
    "after-refusal": "après-refus",
    "at-once": "en-même-temps",
    "partner-played": "partenaire-a-joué",
    "right-played": "droite-a-joué",
    "meant": "intention",
    "leading": "attaquer",
    "following": "fournir",
    "premature-play": "jeu-prématuré",
    "haste": "hâte",
    "next-trick": "levée-suivante",
    "next-trick-after-partner": "levée-suivante-après-le-partenaire",
    "next-lead": "attaque-suivante",
    "before-partner": "avant-le-partenaire",
    "before-opponent": "avant-un-adversaire",
    "before-declarer": "avant-le-déclarant",
    "both-hands": "deux-mains",
    "dummy-prompted": "mort-a-suggéré",
    "trick-over": "levée-finie",
    "legality": "légalité",
    "legal": "légale",
    "illegal": "illégale",
    "suit-led": "couleur-demandée",
    "partners-card": "carte-du-partenaire",
    "opponents-card": "carte-adverse",
    "exposed-card": "carte-exposée",
    "extra-card": "carte-en-trop",
    "manner": "manière",
    "other-card": "autre-carte",
    "meant-card": "carte-voulue",
    "kept": "gardée",
    "still-down": "encore-sur-la-table",
    "gone": "partie",
    "partner-to-lead": "partenaire-en-main",
    "leader": "en-main",
    "kept-the-lead": "a-gardé-la-main",
    "too-late": "trop-tard",
    "declarer-played": "déclarant-a-joué",
    "revoked": "a-renoncé",
    "unseen": "non-visible",
    "excused": "excusée",
    "several": "plusieurs",
    "on-purpose": "exprès",
    "dropped": "tombée",
    "partner-leads": "partenaire-attaque",
    "led-early": "attaque-trop-tôt",
    "owner-plays": "fautif-joue",
    "not-played": "non-jouée",
    "disobeyed": "désobéi",
    "unable": "impossible",
    "one-face": "une-face",
    "two-faces": "deux-faces",
    "neither-meant": "aucune-voulue",
    "fifth-led": "cinquième-attaquée",
    "fifth-played": "cinquième-jouée",
    "fifth-dropped": "cinquième-tombée",
    "thinking": "réfléchit",
    "omitted": "omise",
    "mislaid": "égarée",
    "played-twice": "jouée-deux-fois",
    "insufficient-bid": "enchère-insuffisante",
    "call-out-of-turn": "déclaration-hors-tour",
    "call-type": "type-de-déclaration",
    "unintended": "involontaire",
    "artificial": "artificiel",
    "own-turn": "à-son-tour",
    "opponents-call": "déclaration-adverse",
    "replacement": "remplacement",
    "called-on": "gauche-a-déclaré",
    "right-called": "droite-a-déclaré",
    "right-barred": "droite-doit-passer",
    "simultaneous": "simultanées",
    "three-passes": "trois-passes",
    "out-of-turn": "hors-tour",
    "had-called": "avait-déclaré",
    "not-admissible": "non-admissible",
    "replaced": "remplacée",
    "second-try": "second-essai",
    "pass": "passe",
    "bid": "enchère",
    "double": "contre",
    "insufficient": "insuffisante",
    "repeated": "redite",
    "made": "faite",
    "ended": "finies",
    "yes": "oui",
    "no": "non",
    "restricted": "restriction",
    "change-of-call": "changement-de-déclaration",
    "inadmissible-call": "déclaration-inadmissible",
    "exposed-in-auction": "exposée-aux-enchères",
    "first-call": "première-déclaration",
    "changed": "changée",
    "called-over": "déclaré-dessus",
    "partner-has-called": "partenaire-a-parlé",
    "doubles-nothing": "contre-sans-objet",
    "defends": "défend",
    "has-led": "a-attaqué",
    "specified": "spécifiées",
    "before-the-auction": "avant-les-enchères",
    "partner-called": "partenaire-a-déclaré",
    "auction-over": "enchères-finies",
    "after-the-lead": "après-l-entame",
    "first-lead": "première-attaque",
    "not-his-error": "pas-sa-faute",
    "two-or-more": "deux-ou-plus",
    "led": "attaquée",
    "faced": "montrée",
    "after-the-end": "après-la-fin",
    "above-seven": "plus-de-sept",
    "barred": "devait-passer",
    "bad-double": "contre-inadmissible",
    "disputed-claim": "revendication-contestée",
    "concession-opposed": "concession-contestée",
    "played-out": "jouée-jusqu-au-bout",
    "agreement-withdrawn": "accord-retiré",
    "concession-withdrawn": "concession-retirée",
    "claimed": "revendiquées",
    "forgotten-trump": "atout-oublié",
    "worse-line": "moins-bonne-ligne",
    "partner-may-err": "erreur-du-partenaire",
    "unstated-guess": "impasse-non-annoncée",
    "left": "restantes",
    "other-law": "autre-loi",
    "law": "loi",
    "facts": "faits",
    "accept": "accepte",
    "spread": "étale",
    "require": "impose",
    "highest": "plus-forte",
    "lowest": "plus-faible",
    "not-suit": "pas-couleur",
    "no-card": "sans-carte",
    "supply": "fournit",
    "missing-card": "carte-manquante",
    "misplaced": "mal-placée",
    "dummy-first": "mort-en-premier",
    "as-before": "comme-avant",
    "same-moment": "même-instant",
    "early-lead": "attaque-prématurée",
    "settled": "réglé",
    "in-result": "dans-le-résultat",
    "not-in-result": "hors-résultat",
    "same": "même",
    "maybe-same": "peut-être-même",
    "same-revoke": "même-renonce",
    "another-revoke": "autre-renonce",
    "director": "arbitre",
    "established": "consommée",
    "not-established": "non-consommée",
    "director-called": "arbitre-appelé",
    "dummy-looked": "mort-a-regardé",
    "claim": "revendique",
    "agree": "accord",
    "object": "conteste",
    "result": "résultat",
    "hands-returned": "mains-rangées",
    "next-call": "enchère-suivante",
    "round-over": "fin-du-tour",
    "revoke": "renonce",
    "trick": "levée",
    "suit": "couleur",
    "card": "carte",
    "won-by": "gagnée-par",
    "later": "ensuite",
    "noticed": "signalée",
    "in-time": "à-temps",
    "next-deal": "donne-suivante",
    "after-round": "après-le-tour",
    "open": "ouverte",
    "unnoticed": "inaperçue",
    "spectator": "spectateur",
    "another": "autre",
    "repeat": "répétée",
    "both-sides": "deux-camps",
    "penalty-card": "carte-pénalisée",
    "declarer": "déclarant",
    "dummy": "mort",
    "defender": "défenseur",
    "offender": "fautif",
    "partner": "partenaire",
    "opponents": "adversaires",
    "account": "version",
    "no-revoke": "pas-de-renonce",
    "earlier": "auparavant",
    "adopt": "retient",
    "undetermined": "indéterminé",
    "statement": "témoignage",
    "mixed": "mélangé",
    "finding": "constat",
    "agreed": "admis",
    "found": "retenu",
    "not-proven": "non-prouvé",
    "mended": "réparé",
    "strike": "raye",
    "insert": "insère",
    "none": "aucune personne",
    "all": "tous",
}
"""Keywords left out, such as `date` and `attention`, are spelled the same."""
_ENGLISH = {plain(each): word for word, french in FRENCH.items() for each in french.split()}
_CALLS = {"p": PASS, "pass": PASS, "passe": PASS, "x": DOUBLE, "xx": REDOUBLE}
_CALLS |= {"double": DOUBLE, "contre": DOUBLE, "redouble": REDOUBLE, "surcontre": REDOUBLE}


def keyword(word: str) -> str:
    """Return a keyword in English, whichever language it was written in."""
    word = plain(word)
    return _ENGLISH.get(word, word)


def spelled(word: str) -> str:
    return FRENCH.get(word, word).split()[0] if spoken.get() is Language.FRENCH else word


class LineWords:
    """The words of one line, which are taken one at a time."""

    def __init__(self, line: str, notation: Notation) -> None:
        self.left = re.split(r"(?<!\\)#", line, maxsplit=1)[0].strip()
        self.notation = notation

    def __bool__(self) -> bool:
        return bool(self.left)

    def peek(self) -> str:
        return self.left.split(maxsplit=1)[0] if self.left else ""

    def take(self, wanted: str) -> str:
        if not self.left:
            raise Unreadable(tr("The line stops where {wanted} is needed.", wanted=tr(wanted)))
        word, *rest = self.left.split(maxsplit=1)
        self.left = rest[0] if rest else ""
        return word

    def accept(self, word: str) -> bool:
        return keyword(self.peek()) == word and bool(self.take(word))

    def text(self) -> str:
        text = self.left or self.take(N_("some text"))
        self.left = ""
        return text.replace("\\#", "#")

    def choice(self, choices: Mapping[str, T], wanted: str | None = None) -> T:
        wanted = wanted or tr("one of: {words}", words=", ".join(map(spelled, choices)))
        word = self.take(wanted)
        for spelling in (plain(word), keyword(word)):
            if spelling in choices:
                return choices[spelling]
        raise self.unexpected(word, wanted)

    def unexpected(self, word: str, wanted: str) -> Unreadable:
        message = tr("“{word}” is not {wanted}.", word=word[:40], wanted=tr(wanted))
        return Unreadable(message, remedy=self._other_notation(word))

    def _other_notation(self, word: str) -> Remedy | None:
        """Suggest the other notation but never switch to it: many words mean something in both."""
        for name, other in NOTATIONS.items():
            known = (other.cards, other.seats, other.sides, other.suits)
            means_something = other.read_contract(word) or any(plain(word) in e for e in known)
            if other is not self.notation and means_something:
                return remedies.OTHER_NOTATION.fill(name=name)
        return None

    def number(self, low: int, high: int) -> int:
        wanted = tr("a number from {low} to {high}", low=low, high=high)
        word = self.take(wanted)
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", word) or not low <= int(word) <= high:
            raise self.unexpected(word, wanted)
        return int(word)

    def trick(self) -> int:
        return self.number(1, TRICKS)

    def count(self) -> int:
        return self.number(0, TRICKS)

    def total(self) -> int:
        """Take declarer's tricks. `+1` counts from the contract, so it is not taken for 1."""
        if self.peek().startswith(("+", "-")):
            raise self.unexpected(self.peek(), N_("declarer's total, written without a sign"))
        return self.count()

    def seat(self) -> Seat:
        return self.choice(
            self.notation.seats, self._lettered(N_("a seat"), self.notation.seat_letters)
        )

    def side(self) -> Side:
        return self.choice(self.notation.sides, self._lettered(N_("a side"), self.notation.sides))

    def suit(self) -> Suit:
        return self.choice(
            self.notation.suits, self._lettered(N_("a suit"), self.notation.suit_letters)
        )

    def card(self, word: str | None = None) -> Card:
        word = self.take(N_("a card")) if word is None else word
        if card := self.notation.cards.get(plain(word)):
            return card
        message = N_("“{word}” is not a card: suits are {suits} and honours {honours} 10.")
        suits, honours = " ".join(self.notation.suit_letters), " ".join(self.notation.honours)
        message = tr(message, word=word[:40], suits=suits, honours=honours)
        raise Unreadable(message, remedy=self._other_notation(word))

    def clause(self) -> str:
        word = self.take(N_("a clause such as 16B"))
        if not (clause := law12.clause(word)):
            raise self.unexpected(word, N_("a clause such as 16B"))
        return clause

    def card_if_noted(self) -> Card | None:
        return None if self.accept("?") else self.card()

    def call(self, word: str | None = None) -> Call:
        word = self.take(N_("a call")) if word is None else word
        if other := _CALLS.get(plain(word)):
            return Call(other)
        if re.match("[1-9]", word) and (strain := self.notation.strains.get(plain(word[1:]))):
            return Call(word[0] + strain)
        raise self.unexpected(word, N_("a call"))

    def contract(self) -> Contract:
        word = self.take(N_("a contract"))
        if not (contract := self.notation.read_contract(word)):
            raise self.unexpected(word, N_("a contract"))
        return contract

    def end(self) -> None:
        if self.left:
            raise Unreadable(tr("“{word}” is more than this line takes.", word=self.left[:40]))

    @staticmethod
    def _lettered(wanted: str, letters: str | Mapping[str, object]) -> str:
        return f"{tr(wanted)} ({' '.join(letters).upper()})"
