import pytest

from renonce.adapters.application import checking, exporting
from renonce.adapters.formats.files import memory_file
from renonce.domain.clauses import RuleSet

from support import EAST_RUFFS, HANDS, case_of

PBN = f"""[Deal "{HANDS}"][Declarer "S"][Contract "4S"]
[Auction "N"]
1D! Pass 1S=1= Pass
2S !? Pass 4S =2= AP
[Note "1: four or more"]
[Note "2:to play"]
[Play "W"]
H8 =1= H4 H9 HK
[Note "1:top of nothing"]
"""
LIN = (
    "md|3SAQJT9HK52DA43CA2,S752H863D875CK764,SK83HA74DKQ62C853,|mb|1D!|mb|p|"
    "mb|1S|an|four or more|mb|p|mb|2S|mb|p|mb|4S!|an|to play|mb|ppp|"
)
ALERTS = {1: None, 3: "four or more", 7: "to play"}


def alerts(text):
    (case,) = checking.check([memory_file("a", text.encode())], RuleSet.LAWS_2017)
    return case.assessment.deal.setting.alerts


@pytest.mark.parametrize("text", [PBN, LIN], ids=["pbn", "lin"])
def test_alerts_are_kept_with_their_calls(text):
    assert alerts(text) == ALERTS


@pytest.mark.parametrize("more", [(), ("result 9", "round-over")], ids=["cards", "full-record"])
@pytest.mark.parametrize("form", [exporting.ExportFormat.PBN, exporting.ExportFormat.LIN])
def test_alerts_are_written_back(form, more):
    told = [f"alert {place} {text or ''}" for place, text in ALERTS.items()]
    case = case_of(*EAST_RUFFS, "auction 1D P 1S P 2S P 4S P P P", *told, *more)
    assert alerts(next(exporting.written(case, form))) == ALERTS
