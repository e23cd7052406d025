"""The public Python interface of Renonce. Every other module may change without notice.

Results are the dictionaries that `--json` prints, and every error has a stable `code`.

>>> from renonce.adapters import api
>>> ruling = api.rule("contract 3S S", "revoke E trick 5 won-by E later 2", "result 7")
>>> ruling["revokes"][0]["transfer"], ruling["after_transfer"]["tricks"]
(2, 9)
"""

from renonce.adapters.api.arguments import EquityAnswer, Facts
from renonce.adapters.api.log import Log
from renonce.adapters.api.without_a_log import (
    check,
    equity,
    reports,
    rule,
    rule_from_facts,
    verify_dossier,
)
from renonce.adapters.application.importing import ScoringFileSummary
from renonce.adapters.application.receiving import (
    ChangeSummary,
    KeySummary,
    ParcelSummary,
    ReceiptSummary,
    ReceivedSummary,
    TwinSummary,
)
from renonce.adapters.application.standings import SessionSummary, StandingSummary
from renonce.adapters.application.summary import (
    DossierSummary,
    EffectSummary,
    EquitySummary,
    ErasureSummary,
    EventSummary,
    InvitationSummary,
    ListedSummary,
    SignedSummary,
    Summary,
    TotalsSummary,
    TrickSummary,
    VerificationSummary,
)
from renonce.adapters.errors import (
    CannotOpen,
    Damaged,
    Invalid,
    NoAdvice,
    NotAllowed,
    NotVerified,
    Outdated,
    Refused,
    RenonceError,
    Unavailable,
    UnknownDeal,
    UnknownSession,
    UnknownSigner,
)

__all__ = [
    "CannotOpen",
    "ChangeSummary",
    "Damaged",
    "DossierSummary",
    "EffectSummary",
    "EquityAnswer",
    "EquitySummary",
    "ErasureSummary",
    "EventSummary",
    "Facts",
    "Invalid",
    "InvitationSummary",
    "KeySummary",
    "ListedSummary",
    "Log",
    "NoAdvice",
    "NotAllowed",
    "NotVerified",
    "Outdated",
    "ParcelSummary",
    "ReceiptSummary",
    "ReceivedSummary",
    "Refused",
    "RenonceError",
    "ScoringFileSummary",
    "SessionSummary",
    "SignedSummary",
    "StandingSummary",
    "Summary",
    "TotalsSummary",
    "TrickSummary",
    "TwinSummary",
    "Unavailable",
    "UnknownDeal",
    "UnknownSession",
    "UnknownSigner",
    "VerificationSummary",
    "check",
    "equity",
    "reports",
    "rule",
    "rule_from_facts",
    "verify_dossier",
]
