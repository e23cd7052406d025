"""What each clause provides, in a sentence or two that a director can say to the table.

The words are our own, and must stay so: the Laws' text is under copyright.
"""

import re

from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import sentence, term, tr
from renonce.domain.clauses import Clause

CLUB = Clause.CLUB.value
GLOSSES = {
    "2": N_(
        "A board's number gives its dealer and vulnerability, in a cycle of 16. If a board is "
        "marked otherwise and gets played, its markings count for that session."
    ),
    "9": N_("What players should do when something goes wrong at the table."),
    "9A": N_(
        "Declarer and the defenders may speak up about an irregularity, while dummy must wait for "
        "the end of play. Nobody has to report his own side."
    ),
    "9B": N_(
        "Once somebody has spoken up, call the director: anyone may, even dummy. Then wait, and "
        "hear the whole ruling before doing anything."
    ),
    "10": N_("Rulings come from the director, never from the players."),
    "10A": N_(
        "Players cannot settle an irregularity among themselves, nor let an opponent off. That is "
        "the director's job."
    ),
    "10B": N_(
        "If the players have made their own ruling, the director chooses whether to keep it or "
        "undo it."
    ),
    "10C": N_(
        "A player who is given a choice hears every option first, and decides with no help from "
        "partner. He is free to pick whatever suits his side best."
    ),
    "10C1": N_("Nobody should choose until the director has set out every option."),
    "10C2": N_("The choice is the player's alone: partner may not advise him."),
    "11": N_("What it can cost to carry on without calling the director."),
    "11A": N_(
        "Non-offenders who carry on without the director risk losing their remedy. Whoever profits "
        "from an opponent's not knowing the Law has that profit removed, but the opponent gets "
        "nothing back."
    ),
    "12": N_("When the director may replace the table's score, and with what."),
    "12A": N_(
        "A score can be adjusted only where a Law allows it, on request or unasked. That covers an "
        "offence with no remedy of its own, a board that cannot be played, and a remedy wrongly "
        "applied."
    ),
    "12A1": N_(
        "Where the Laws have no remedy for what was done, the director may still compensate the "
        "innocent side."
    ),
    "12B": N_("An adjustment repairs damage. It is not a way round a remedy that seems unfair."),
    "12B1": N_(
        "The innocent side gets back what the offence cost it, and the offenders give up what it "
        "won them. The yardstick is what could have been expected without the offence."
    ),
    "12B2": N_(
        "A remedy that the Laws fix applies even when it feels harsh or generous. A transfer is "
        "not reduced because the revoke did no harm."
    ),
    "12C": N_(
        "An adjusted score is a bridge result where one can be judged, and otherwise an average, "
        "plus or minus."
    ),
    "12C1": N_(
        "The director gives the result that would probably have come about without the offence, "
        "and it takes the place of the table's."
    ),
    "12C1b": N_(
        "The aim is the result that the table would most likely have reached if nobody had done "
        "anything wrong."
    ),
    "12C1c": N_(
        "When several results were possible, the score can mix them, each by its likelihood. A "
        "result that needs an illegal action gets no share."
    ),
    "12C1d": N_(
        "When there is no telling what would have happened, the director may fall back on an "
        "artificial score."
    ),
    "12C1e": N_(
        "Non-offenders pay for their own gamble, or for a very grave blunder that has nothing to "
        "do with the offence. The offenders' score is still adjusted in full."
    ),
    "12C2": N_(
        "A board with no result is scored by blame: average plus, average or average minus."
    ),
    "12C2a": N_(
        "With no result to score, a blameless pair gets 60% or more, a pair partly to blame 50%, "
        "and the pair that caused it 40% or less."
    ),
    "12C2b": N_(
        "At IMPs, average plus gains 3 and average minus loses 3, unless the event has approved "
        "figures of its own."
    ),
    "12C2c": N_(
        "Average plus never pulls down a pair that is above 60% on its other boards: it gets its "
        "own figure. Likewise average minus never lifts a pair that is below 40%, and IMPs work "
        "the same way."
    ),
    "12C4": N_(
        "A knockout match needs one margin. If the two teams' scores on a board do not match, both "
        "get the figure halfway between."
    ),
    "13": N_(
        "When a hand was dealt too many cards, the board is mended and played if it still can be. "
        "If it cannot, or the fault affected the result, the score is adjusted."
    ),
    "14": N_("What happens when a hand is short of a card."),
    "14B": N_(
        "When a hand proves short after the opening lead, the director looks for the card. Unless "
        "it is among those played, it goes back to its owner, from another pack if need be."
    ),
    "14B4": N_(
        "The player answers for the card as if he had held it all along. So he may have revoked "
        "without ever seeing it, and it may become a penalty card."
    ),
    "15": N_(
        "A player who bid another board's hand starts again with the right one, unless partner has "
        "called since. Then, or when a wrong board costs a pair its own result, the score is "
        "adjusted."
    ),
    "16": N_("What a player may, and may not, base his calls and plays on."),
    "16B": N_(
        "Partner's remarks, questions, pauses and manner are not yours to use. If they point to "
        "one action and another is reasonable, you must not take the one pointed to."
    ),
    "16C": N_(
        "Everyone has seen a card that was taken back, but only the innocent side may use that "
        "knowledge. If the offenders use it and do damage, the score is adjusted."
    ),
    "16C2": N_(
        "The offenders must not be guided by anything taken back, whichever side played it, while "
        "they have another reasonable choice."
    ),
    "16D": N_(
        "If you learn something about a board by accident, tell the director at once. He may "
        "change the seats, have it dealt again, let it be played, or adjust the score."
    ),
    "17": N_("When the auction begins and ends, and the order of the calls."),
    "17D": N_(
        "The auction period lasts until the opening lead is faced, or until the cards of a "
        "passed-out board are put back."
    ),
    "17D3": N_(
        "Nobody loses his last chance to call through a pass out of turn. The auction goes back "
        "to him, and the passes after that point are cancelled."
    ),
    "18": N_("What a bid is, and which bid outranks another."),
    "18D": N_("A bid is insufficient if it is no higher than the one just before it."),
    "19": N_(
        "Only an opponent's bid can be doubled, and only his double redoubled, with nothing "
        "but passes since."
    ),
    "20": N_("Asking for the auction to be repeated or explained."),
    "20E": N_(
        "When the auction is repeated wrongly, every player must say so. If nobody does and a "
        "side is damaged, the score may be adjusted."
    ),
    "20F": N_(
        "At your turn you may ask what the opponents' calls mean. A wrong explanation must be put "
        "right, but partner's only after the auction, or after the play if you defend."
    ),
    "21": N_("Acting on wrong information."),
    "21B": N_(
        "A player misled by an opponent may change his call, if the auction period is not over and "
        "partner has not called since. After that, any gain is put right by an adjusted score."
    ),
    "22": N_("The auction is over once three players in turn have passed after a call."),
    "23": N_("When a call that replaces a cancelled one is close enough to it in meaning."),
    "23A": N_(
        "A new call is comparable if it means much the same as the old one, is more precise than "
        "it, or does the same job. Partner then learns little from the slip."
    ),
    "23B": N_(
        "With a comparable call in place of one out of turn, nobody is barred and no lead is "
        "restricted."
    ),
    "23C": N_(
        "A comparable call lets the auction go on, but the offenders must not gain from their "
        "slip. If it may well have helped them and hurt the opponents, the score is adjusted."
    ),
    "24": N_(
        "A card that a player lets his partner see during the auction stays on the table "
        "until the bidding is over. Only the opponents may use what it shows."
    ),
    "24A": N_("One card below the ten, not led, bars nobody."),
    "24B": N_("An honour, or any card led too soon, makes partner pass once."),
    "24C": N_("Showing several cards makes partner pass once."),
    "24D": N_("Declarer and dummy take back whatever they showed in the auction."),
    "24E": N_("What a defender showed in the auction counts as penalty cards in the play."),
    "25": N_("When a player may change his call."),
    "25A": N_(
        "A slip of the hand or tongue can be put right for nothing, until partner calls. A change "
        "of mind cannot."
    ),
    "25A2": N_(
        "Only a slip of the hand or tongue can be put right. A call that he meant, even for a "
        "moment, stays."
    ),
    "25A4": N_("Once partner has called, not even a slip can be put right."),
    "25A5": N_(
        "If partner gets no further turn, a slip can be put right until the opening lead is "
        "faced, or a passed-out board is put away."
    ),
    "25B": N_(
        "When a player changes a call that he meant, the next player picks which of the two counts."
    ),
    "25B1": N_(
        "The next player may accept the new call, as he does by calling over it on purpose. A "
        "lead may later be restricted."
    ),
    "25B2": N_(
        "A change that is not accepted is undone, and the first call counts. A lead may later "
        "be restricted."
    ),
    "26": N_("What a withdrawn call can cost the defenders when they lead."),
    "26A": N_("A comparable call in its place leaves every lead free."),
    "26B": N_(
        "If no comparable call replaced it, declarer may forbid one suit when the offender's "
        "partner first leads. It must be a suit that the offender's legal calls did not show."
    ),
    "27": N_("What happens after a bid that is too low."),
    "27A1": N_(
        "The next player may let a bid that is too low stand, and does so by calling over it."
    ),
    "27A2": N_("A bid that is both too low and out of turn is ruled on as a bid out of turn."),
    "27B": N_(
        "A bid that is too low and is refused must give way to a legal call. The cost depends on "
        "that call."
    ),
    "27B1": N_(
        "The cheapest bid that shows the same denominations costs nothing, and nor does a "
        "comparable call."
    ),
    "27B1a": N_(
        "The cheapest legal bid that shows the same denominations is free. What counts is the "
        "suit shown, and not the suit named."
    ),
    "27B1b": N_("Any other call is free if it is comparable, even a pass or a double."),
    "27B2": N_(
        "Any other bid, or a pass, silences partner for the whole auction, and may restrict his "
        "lead."
    ),
    "27B3": N_(
        "A double or redouble that is not comparable cannot replace the bid. The offender calls "
        "again, and partner is silenced whatever he picks."
    ),
    "27B4": N_(
        "A second bid that is too low can also be accepted. If it is refused, the offender calls "
        "again, and partner is silenced."
    ),
    "27C": N_(
        "An offender who corrects his bid before the ruling is held to his correction, but the "
        "next player may still accept the first bid."
    ),
    "27D": N_(
        "Even when an insufficient bid was replaced at no cost, it may have helped the offenders. "
        "If that hurt the opponents, the board is scored as if it had never been made."
    ),
    "28": N_("Two cases in which a call counts as made in turn."),
    "28A": N_(
        "A player who does not wait for an opponent's forced pass has not called out of turn."
    ),
    "28B": N_(
        "The player in turn may ignore an opponent's call out of turn and make his own. The wrong "
        "call then vanishes, with no penalty."
    ),
    "29": N_("What happens first after a call out of turn."),
    "29A": N_("The player on the offender's left may call over it, and then there is no penalty."),
    "29B": N_("A call out of turn that is refused is cancelled, and the right player calls."),
    "30": N_("A pass out of turn that is refused."),
    "30A": N_(
        "A player who passed just before his turn must pass again when it comes, and only then."
    ),
    "30B1": N_(
        "After a pass at partner's turn, or a first call at the next player's, both partners call "
        "freely. Partner may not use what he heard."
    ),
    "30B1b": N_("Unless the offender's next call is comparable to his pass, partner passes once."),
    "30C": N_(
        "A pass that is artificial, or that passes an artificial call, is ruled on like a bid."
    ),
    "31": N_("A bid out of turn that is refused."),
    "31A": N_(
        "After a bid made just before its turn, all depends on whether the skipped opponent passes."
    ),
    "31A1": N_("If the skipped opponent passes, the same bid is made again, at no cost."),
    "31A2": N_("If the skipped opponent does not pass, the offender chooses his call afresh."),
    "31A2a": N_(
        "A call that is comparable to the cancelled bid costs nothing, but the result is looked "
        "at afterwards."
    ),
    "31A2b": N_(
        "A call that is not comparable to the cancelled bid makes partner pass once, and may "
        "restrict his lead."
    ),
    "31B": N_(
        "After a bid at partner's turn, or a first call at the next player's, both partners call "
        "freely. The offender's next call is then compared with that bid."
    ),
    "32": N_("A double or redouble out of turn. One that could never be legal cannot be accepted."),
    "32A": N_(
        "After a double made just before its turn, all depends on whether the skipped opponent "
        "passes."
    ),
    "32A1": N_(
        "If the skipped opponent passes, the same double or redouble is made again, at no cost."
    ),
    "32A2": N_("If the skipped opponent does not pass, the doubler chooses his call afresh."),
    "32A2a": N_(
        "A call that is comparable to the cancelled double costs nothing, but the result is "
        "looked at afterwards."
    ),
    "32A2b": N_(
        "A call that is not comparable to the cancelled double makes partner pass once, and may "
        "restrict his lead."
    ),
    "32B": N_(
        "After a double at partner's turn, both partners call freely. The offender's next call is "
        "then compared with that double."
    ),
    "33": N_(
        "When two players call at once, the one whose turn it was is taken to have called first."
    ),
    "34": N_("Three passes do not end the auction if one of them was out of turn."),
    "35": N_(
        "Four calls are never allowed: an impossible double or redouble, anything but a pass "
        "from a barred player, a bid above seven, and a call once the auction is over."
    ),
    "36": N_("A double or redouble that could never be legal."),
    "36A": N_(
        "If the next player calls over it, the auction is wound back to where it was, at no cost."
    ),
    "36B": N_("If he has not, it is cancelled, and the offender's partner is barred throughout."),
    "36B1": N_("Nobody can accept such a double or redouble."),
    "36B2": N_("The offender calls again, and his partner is barred throughout."),
    "36B4": N_(
        "If it was out of turn too, the right player calls first. The offender is then free, "
        "and his partner is barred throughout."
    ),
    "36C": N_(
        "An impossible double that nobody notices until the lead is faced does not count in the "
        "score."
    ),
    "37": N_("A player who has to pass does something else."),
    "37A": N_(
        "If the next player calls over it, it stands and restricts no lead. A bar for the "
        "whole auction goes on."
    ),
    "37B": N_(
        "If he has not, it becomes a pass, and both partners are barred throughout. A lead "
        "may later be restricted."
    ),
    "38": N_("A contract above seven is never played."),
    "38B": N_("Such a bid is struck out, and so is whatever followed it."),
    "38C": N_("It becomes a pass, and both partners are barred throughout."),
    "38D": N_(
        "The other side may restrict a lead, and have damage repaired, only if the next "
        "player did not call over it."
    ),
    "39": N_("Somebody calls although the auction is over."),
    "39A": N_("No such call counts."),
    "39B": N_(
        "It costs nothing if it is a pass, comes from the declaring side, or has been called over."
    ),
    "39C": N_("A defender's bid, double or redouble may otherwise restrict his partner's lead."),
    "40": N_("What partners agree, and what they must tell the opponents."),
    "40B": N_(
        "Methods must be explained in full, and some may be restricted. A side that is damaged by "
        "a hidden or forbidden method gets an adjusted score."
    ),
    "40C1": N_(
        "You may depart from your system if partner has no more cause to expect it than the "
        "opponents. If he has, and they are damaged, the score is adjusted."
    ),
    "41": N_("How play begins: the opening lead, any questions, and then dummy."),
    "41A": N_(
        "The first card is put face down. It goes back into the hand only if the director says so."
    ),
    "42": N_("What dummy may do."),
    "42A3": N_(
        "Dummy moves the cards that declarer calls for, and sees to it that his hand follows suit."
    ),
    "42B": N_(
        "Dummy may check that declarer has not revoked, and may head off an irregularity. One that "
        "has already happened must wait until play is over."
    ),
    "42B1": N_(
        "When declarer shows out, dummy may ask “having none?”. He may not put that question to a "
        "defender."
    ),
    "43": N_("What dummy may not do, and what follows if he does."),
    "43A1": N_(
        "During play dummy keeps out of it: he gives no hints, points out no irregularity, and "
        "calls the director only once another player has spoken up."
    ),
    "43A1b": N_("If dummy sees something wrong, he keeps it to himself until play is over."),
    "43A2": N_(
        "Dummy must not see the hidden hands, whether by swapping with declarer, going round to "
        "watch him, or looking at a defender's cards. If he does, speaking up later can cost his "
        "side."
    ),
    "43B1": N_("A dummy who oversteps his limits can be given a procedural penalty."),
    "43B2b": N_(
        "A dummy who has looked at another hand cannot save declarer by asking first. Declarer "
        "must change an illegal card, and pays for an established revoke all the same."
    ),
    "43B3": N_(
        "A dummy who has looked at another hand earns nothing by being first to point out a "
        "defender's offence. A revoke is still corrected if there is time, but declarer keeps his "
        "table score, and the defenders lose only what they gained."
    ),
    "44": N_(
        "How a trick is played and won: by the highest trump, or with no trump in it, by the "
        "highest card of the suit led."
    ),
    "44C": N_(
        "If you have the suit led, you play it. No other duty comes before that, not even a "
        "penalty card."
    ),
    "45": N_("When a card counts as played."),
    "45D": N_(
        "What happens when dummy moves a card that declarer did not call for. It can be put right "
        "until both sides have played to the next trick."
    ),
    "45D1": N_(
        "Until both sides have played to the next trick, dummy's wrong card goes back. The "
        "defenders may change what they played after it, and if the one on declarer's right does, "
        "so may declarer."
    ),
    "45D2": N_(
        "Noticed too late, the card that dummy moved is the one that counts. A revoke that it "
        "causes moves a trick only if it is declarer's own; otherwise any damage is repaired."
    ),
    "45E": N_("What becomes of a card put down after all four hands have played."),
    "45E1": N_(
        "A defender's card after all four have played is a lead if the director takes it for one, "
        "and otherwise a penalty card."
    ),
    "45E2": N_(
        "Declarer's or dummy's card after all four have played just goes back, unless the director "
        "takes it for a lead."
    ),
    "45F": N_(
        "Dummy keeps his hands off the cards until declarer calls one. If he hints at a play and "
        "that hurts the defence, the score is adjusted afterwards."
    ),
    "47": N_("The few cases in which a played card can be taken back."),
    "47E": N_(
        "A card played because an opponent wrongly said “your turn” goes back freely. One played "
        "on a wrong explanation can go back if it is still the last card played, and an opening "
        "lead only before dummy appears."
    ),
    "47E1": N_(
        "Someone who plays because an opponent said that it was his turn takes the card back for "
        "nothing. It cannot be accepted, and it establishes no revoke."
    ),
    "47E2": N_(
        "A card played on a wrong explanation goes back if nobody has played since, and an opening "
        "lead only before dummy appears. After that, the remedy is an adjusted score."
    ),
    "48": N_("What happens when declarer shows his cards."),
    "48A": N_(
        "Penalty cards are for defenders only. A card that declarer drops or shows costs him "
        "nothing, unless he has played it."
    ),
    "49": N_(
        "A defender's card becomes a penalty card if, outside normal play, he names it or puts it "
        "where partner could see it. Whether partner did see it makes no difference."
    ),
    "50": N_("Penalty cards: a defender's exposed card stays face up, and restricts his side."),
    "50A": N_("The card stays on the table in front of its owner, for all to see."),
    "50B": N_(
        "A penalty card is minor only if it is below the ten, was shown by accident, and is that "
        "player's only one. Any other is major, as a corrected revoke card is."
    ),
    "50C": N_(
        "The owner of a minor penalty card must play it before any other card of that suit below "
        "the ten. He may still play an honour, and partner leads as he likes."
    ),
    "50D": N_(
        "A major penalty card binds both defenders: its owner must play it as soon as he can, and "
        "declarer has a say in what partner leads."
    ),
    "50D1": N_(
        "The owner of a major penalty card cannot save it for a better moment: out it comes as "
        "soon as it is legal. While he has to follow to another suit, it waits on the table."
    ),
    "50D1a": N_(
        "The card is due on the first trick where it is legal, however much that hurts. Between "
        "two that are both legal, declarer picks."
    ),
    "50D1b": N_(
        "Following suit, and obeying a restriction, come first. The penalty card then waits, face "
        "up, for its next chance."
    ),
    "50D2": N_(
        "When the other defender is on lead, he waits for declarer, who may demand the penalty "
        "card's suit, forbid it, or leave him free. A demand or a ban puts the card back in its "
        "owner's hand; otherwise it stays."
    ),
    "50D2a": N_(
        "Declarer demands that suit, or bans it until this defender loses the lead. Either way, "
        "the penalty card goes back into its owner's hand."
    ),
    "50D2b": N_(
        "Declarer leaves the lead free, and the penalty card stays. He chooses afresh each time "
        "that this defender is on lead."
    ),
    "50E": N_(
        "While a penalty card is on the table, everyone may allow for it; once it has gone, "
        "partner may not use what it told him. If seeing it helped the defence and hurt declarer, "
        "the score is adjusted."
    ),
    "51": N_("What changes when a defender has several penalty cards."),
    "51A": N_(
        "When a defender has several penalty cards that would be legal on this trick, the choice "
        "is declarer's."
    ),
    "51B": N_(
        "With the other defender on lead, declarer may demand the suit of one penalty card, ban "
        "any of their suits, or leave him free. Every penalty card in a suit demanded or banned "
        "goes back into the hand."
    ),
    "52": N_("What happens when a defender plays another card while his penalty card is due."),
    "52A": N_("The defender cannot take the other card back by himself."),
    "52B": N_(
        "Declarer decides whether the other card stays, or the penalty card is played in its place."
    ),
    "52B1": N_(
        "Declarer can let the other card stand, and does so by playing on from either hand. The "
        "penalty card is then still owed."
    ),
    "52B1b": N_(
        "Once declarer has played another card, his own or dummy's, it is too late for him to "
        "object."
    ),
    "52B2": N_(
        "If declarer says no, the penalty card is played after all. The card that it replaces "
        "stays face up as a major penalty card."
    ),
    "53": N_("When a lead from the wrong hand is allowed to stand. On the last trick it never is."),
    "53A": N_(
        "The other side can adopt a lead out of turn, by saying so or by following to it from the "
        "next hand. If it does neither, the right hand leads."
    ),
    "53B": N_(
        "An opponent whose lead it really was can ignore the wrong lead and make his own, if "
        "nobody has spoken yet. The other cards then go back."
    ),
    "53C": N_(
        "If the defender who should be last plays first to declarer's wrong lead, that lead is "
        "kept, and his own card is premature."
    ),
    "54": N_("What declarer may do when the wrong defender faces the opening lead."),
    "54A": N_(
        "Declarer can put his own hand down as dummy, and let partner play the contract. Once he "
        "has shown a card of it, he cannot stop."
    ),
    "54B": N_(
        "Declarer can take the lead and see dummy. His own hand plays second, and a card called "
        "too soon from dummy stays unless it is a revoke."
    ),
    "54B2": N_(
        "A card called from dummy ahead of declarer's own stays on the trick, unless it is a "
        "revoke."
    ),
    "54C": N_("A declarer who may have glimpsed dummy has no choice left, and the lead stands."),
    "54D": N_("If declarer turns the lead down, that card is left as a major penalty card."),
    "54E": N_(
        "A first card from declarer or dummy is no lead. It counts as shown during the auction, "
        "and is picked up."
    ),
    "55": N_("What the defenders may do when declarer or dummy leads out of turn."),
    "55A": N_(
        "Each defender can say whether the lead stands. If they disagree, the one due to follow "
        "to it has his way."
    ),
    "55B": N_(
        "A lead of declarer's that is turned down costs him nothing. The card goes back, and "
        "whichever hand was on lead may choose freely."
    ),
    "55B1": N_("If it was a defender's lead, declarer just puts his card away again."),
    "55B2": N_("If it was his other hand's lead, he leads from there, in any suit."),
    "55C": N_(
        "Declarer must not profit from how the defenders reacted to his wrong lead. If his line "
        "may rest on that, the score can be adjusted."
    ),
    "56": N_(
        "When a defender leads at the wrong time, declarer either lets it stand or has it taken "
        "back, and it is then a major penalty card."
    ),
    "56A": N_("Declarer is free to let a defender's wrong lead stand."),
    "56B": N_("A defender's lead that declarer turns down is left as a major penalty card."),
    "57": N_("Cards that come too soon, in the middle of a trick."),
    "57A": N_(
        "A defender who gets ahead of his partner has a major penalty card. Declarer then calls "
        "for partner's top or bottom card of the suit led, or else calls for or bans another "
        "suit."
    ),
    "57B": N_("A partner who has no card that fits the demand is free of it."),
    "57C": N_("When a card that comes too soon costs nothing."),
    "57C1": N_(
        "Once declarer has played from both hands, the defenders' order costs them nothing. Even "
        "a singleton in dummy must first be called for."
    ),
    "57C2": N_(
        "A defender may get ahead of his partner for nothing if dummy jumped in first, with a "
        "card or a hint."
    ),
    "57C3": N_("Declarer is held to a legal card that he follows with too soon, from either hand."),
    "57D": N_(
        "A defender who gets ahead of the opponent on his right is held to his card. If it is not "
        "legal, it is a major penalty card."
    ),
    "58": N_("Cards played at the same moment."),
    "58A": N_("When two players play at once, the one whose play was legal counts as first."),
    "58B1": N_(
        "Of two cards put down together, if just one face showed, that card counts and the other "
        "costs nothing."
    ),
    "58B2": N_(
        "If both faces showed, their owner picks the one to play. A defender's other card stays "
        "down as a penalty card."
    ),
    "58B3": N_(
        "Once the spare card is taken off the trick, an opponent who played after the two may play "
        "something else, at no cost."
    ),
    "58B4": N_(
        "Two cards that nobody notices until both sides have played on make a defective trick."
    ),
    "59": N_(
        "Nobody is held to the impossible. A player who cannot obey a demand or a ban, or who has "
        "to follow suit, just plays a legal card."
    ),
    "60": N_("What happens when the players go on after a card out of turn."),
    "60A": N_(
        "The next player's card makes a card out of turn good. The offenders keep any duty that "
        "they already had."
    ),
    "60A1": N_(
        "If you play after a card out of turn on your right, before the director has ruled, your "
        "side loses its options."
    ),
    "60B": N_(
        "After declarer's lead has been turned down, a defender who does not wait for the new one "
        "has a major penalty card."
    ),
    "60C": N_(
        "The offenders cannot take away an option by playing on, and the new card may be "
        "penalised as well."
    ),
    "61": N_("What a revoke is, and who may ask about one."),
    "61A": N_(
        "You revoke if you do not follow suit when you could. It is also a revoke to ignore a "
        "penalty card, or a lead demanded or banned, when you could have obeyed."
    ),
    "61B": N_(
        "When a player shows out, the others may ask “having none?”. The one exception is that "
        "dummy may not ask a defender."
    ),
    "61B1": N_("When a defender shows out, declarer is free to check that he really has none."),
    "61B2a": N_(
        "Dummy can check with declarer. If dummy has looked at another hand, though, his question "
        "no longer spares declarer the transfer."
    ),
    "61B2b": N_(
        "Dummy has no right to question a defender, and declarer must not profit from what such a "
        "question suggests."
    ),
    "61B3": N_(
        "A defender can check with declarer or with partner. Partner must draw no conclusion from "
        "being asked."
    ),
    "61C": N_(
        "Saying that there was a revoke gives no right to turn over earlier tricks. The director "
        "decides that."
    ),
    "62": N_("How a revoke that is caught in time is put right."),
    "62A": N_(
        "Neither side can choose to leave a revoke that is caught in time. Until it is "
        "established, the card is changed as soon as anyone speaks of it."
    ),
    "62B": N_("The wrong card comes off the trick, and a legal one goes in its place."),
    "62B1": N_(
        "A defender's wrong card has been seen by his partner, so it stays face up as a major "
        "penalty card."
    ),
    "62B2": N_(
        "Declarer and dummy change the card at no cost. So does a defender whose wrong card was "
        "already face up."
    ),
    "62C": N_(
        "Cards played after the revoke can be changed too: freely by the innocent side, and by the "
        "offenders only in reply."
    ),
    "62C1": N_(
        "The innocent side played on a false picture. Each of them may take back, at no cost, what "
        "he played between the revoke and its being pointed out."
    ),
    "62C2": N_(
        "An offender may change his later card only if the opponent just before him has changed "
        "his. A defender who does so leaves the first card as a penalty card."
    ),
    "62C3": N_(
        "When each side revokes on one trick, both are put right, unless both sides have already "
        "played to the next. Whatever the defenders take back stays face up as a penalty card."
    ),
    "62D": N_("Trick 12 is special: a revoke there is put right, not paid for in tricks."),
    "62D1": N_(
        "Playing to the last trick does not save a revoke on trick 12 from correction. It is put "
        "right at any time until all four hands are back in the board."
    ),
    "62D2": N_(
        "A defender who revokes on trick 12 shows both his last cards. If partner had yet to play, "
        "he must not let that guide his choice."
    ),
    "63": N_("The moment after which it is too late to put a revoke right."),
    "63A": N_(
        "A revoke is established once the offending side moves on: it plays or names a card for "
        "the next trick, claims or concedes, or lets the opponents' claim become final."
    ),
    "63A1": N_(
        "One card from either offender to the next trick is enough, even out of turn. A card from "
        "the other side establishes nothing."
    ),
    "63A2": N_(
        "The card need not reach the table. It is enough that either offender calls or indicates "
        "one for the next trick."
    ),
    "63A3": N_(
        "A claim or concession by either offender establishes the revoke, with or without words."
    ),
    "63A4": N_(
        "The opponents' claim does not establish the revoke by itself. That happens when the "
        "offenders, without objecting, call on another board or let the round end."
    ),
    "63B": N_(
        "It is too late to change the card, and what the revoke costs is settled after play. Only "
        "trick 12, and a trick on which both sides revoked, can still be put right."
    ),
    "64": N_(
        "What an established revoke costs: a fixed transfer of tricks, or an adjusted score if "
        "that is not enough."
    ),
    "64A": N_(
        "When play is over, one or two tricks go to the other side, whether or not the revoke did "
        "harm. Tricks won before the revoke are never touched."
    ),
    "64A1": N_(
        "The player who revoked won that very trick, so his side gives it up, and one more if it "
        "won any later. Declarer and dummy count here as two players."
    ),
    "64A2": N_(
        "Somebody else won the revoke trick, be it partner or dummy. The offenders give up one "
        "trick, provided that they won that trick or a later one."
    ),
    "64B": N_(
        "The eight cases in which no trick moves by rule. The director can still repair damage "
        "with an adjusted score."
    ),
    "64B1": N_("From the revoke on, the offenders took no trick, so they have none to give up."),
    "64B2": N_(
        "A player pays once for one suit. If his first revoke in it is established, doing it again "
        "moves no more tricks."
    ),
    "64B3": N_(
        "No trick moves when the card that should have been played was dummy's, or a penalty card. "
        "It was there for everyone to see."
    ),
    "64B4": N_(
        "Once either non-offender has called on the next deal, it is too late to ask for the "
        "transfer. Damage can still be repaired."
    ),
    "64B5": N_(
        "A revoke that nobody mentions until the round is over moves no trick. Damage can still be "
        "repaired."
    ),
    "64B6": N_(
        "No trick moves for a revoke on trick 12. The card is put right if there is still time, "
        "and otherwise any damage is repaired."
    ),
    "64B7": N_("When each side has an established revoke on the deal, neither pays a transfer."),
    "64B8": N_("Revokes by the two sides on one trick, once put right together, cost no tricks."),
    "64C": N_(
        "The innocent side must never end up worse off for a revoke. If the transfer falls short, "
        "or there is none, an adjusted score takes its place."
    ),
    "64C1": N_(
        "If the revoke cost more than the transfer gives back, the director scores the board as it "
        "would probably have gone without it. No transfer is added on top."
    ),
    "64C2": N_("How damage is measured when there was more than one revoke."),
    "64C2a": N_(
        "A repeat in the same suit must not pay. If it probably cost the other side tricks, they "
        "get the result without the repeat, with the transfer for the first revoke."
    ),
    "64C2b": N_(
        "Two revokes, one by each side, need not cancel out. The director asks how the board would "
        "have gone with neither, and gives that score if someone has lost by them."
    ),
    "65": N_("How played cards are kept, so that the play can be checked."),
    "65D": N_(
        "Leave your cards in order until the result is agreed. If you mix them, your word on a "
        "doubtful trick or a revoke may count for little."
    ),
    "66": N_("When cards already played may be looked at again."),
    "66C": N_(
        "While play goes on, finished tricks stay face down unless the director asks to see them."
    ),
    "66D": N_(
        "After play the cards can be gone through, each player touching only his own. If one side "
        "alone has mixed its cards and the truth can no longer be found, that side loses the "
        "argument."
    ),
    "67": N_("A trick with a card too few or too many."),
    "67A": N_(
        "Caught before both sides have played to the next trick, it is simply mended. A player who "
        "left out a card plays a legal one now."
    ),
    "67A1": N_("Caught in time, a player who left out a card just adds a legal one."),
    "67A2": N_(
        "Caught in time, a card too many is dealt with as a fifth card, or as two cards at once."
    ),
    "67B": N_(
        "Once both sides have played to the next trick, the cards are put straight, but the trick "
        "keeps its winner."
    ),
    "67B1": N_(
        "The player who left out a card shows one, of the suit led if he has any, and adds it to "
        "that trick, which it cannot win. This counts as a revoke, and costs one trick at most."
    ),
    "67B2": N_(
        "A spare card found among the played ones returns to its owner's hand, and the trick keeps "
        "its winner. If a defender's has shown, it is a penalty card."
    ),
    "67B2b": N_(
        "The spare card is treated as if it had never left the hand, so showing out of its suit "
        "meanwhile was a revoke."
    ),
    "67B3": N_(
        "A played card that has strayed is put with the other played ones. If it was played a "
        "second time and that cannot be undone, the score is adjusted."
    ),
    "68": N_("What counts as a claim or a concession, and what happens next."),
    "68A": N_(
        "You claim by saying how many tricks a side will take, by proposing to stop, or by showing "
        "your hand, unless you plainly meant no such thing."
    ),
    "68B1": N_(
        "You concede by giving up tricks or throwing in your hand. Claiming only some of the "
        "tricks gives up the others."
    ),
    "68B2": N_(
        "A defender's concession is wiped out if his partner protests at once, and play goes on. "
        "Cards shown are not penalty cards, but partner may not use them."
    ),
    "68C": N_("The claimer shows his hand, and says straight away how he will play it."),
    "68D": N_(
        "A claim stops play. If anyone doubts it, the director decides; or, if the other side asks "
        "and all four agree, the claim is dropped and the result is whatever is then played."
    ),
    "68D2b": N_(
        "If the other side asks to play on and all four agree, the claim is void. No card shown is "
        "penalised, and the tricks then won are the result."
    ),
    "69": N_("When an accepted claim becomes final, and when it can be reopened."),
    "69A": N_(
        "A side that accepts a claim can still object, until it calls on another board or the "
        "round ends. From then on the tricks count as if played."
    ),
    "69B": N_(
        "Until the time for corrections runs out, a side can get back a trick that it agreed to "
        "lose, if it had already won it or would probably have won it."
    ),
    "70": N_(
        "The director settles a disputed claim from the cards and from what the claimer said. A "
        "careless but normal line that he did not rule out counts against him."
    ),
    "70A": N_(
        "The aim is a result fair to both sides. Doubt goes against the claimer, unless the other "
        "side alone has revoked."
    ),
    "70B": N_(
        "The claimer says again what he said, and then the opponents say why they object. The "
        "director may find objections of his own, and may have all the cards faced."
    ),
    "70C": N_(
        "A trump that the claimer did not mention, and may have forgotten, wins a trick if some "
        "normal play would let it."
    ),
    "70D1": N_(
        "The claimer cannot add a winning line afterwards, when another normal line would do worse."
    ),
    "70D2": N_("A defender who claims cannot count on his partner to find the right play."),
    "70E1": N_(
        "The claimer gets no finesse or drop that he did not state, unless an opponent has shown "
        "out of that suit, or would on any normal line."
    ),
    "71": N_(
        "A conceded trick comes back only if it was already won, or no normal play could have lost "
        "it. This is possible until the time for corrections runs out."
    ),
    "72": N_("The duty to play by the Laws."),
    "72B": N_(
        "You may never break a Law on purpose, nor cover up a breach, say by revoking again or "
        "mixing your cards. As a rule, you need not report your own side."
    ),
    "72C": N_(
        "If the offender might have seen that his slip could hurt the opponents, and it did pay, "
        "the score is adjusted after play. That is no accusation: what he really thought does not "
        "matter."
    ),
    "73": N_("Partners talk to each other through their calls and cards, and in no other way."),
    "73C": N_(
        "If partner's words, pace or manner have told you something, you must go out of your way "
        "not to profit from it."
    ),
    "73E": N_(
        "You may fool an opponent with your calls and cards, but not with your manner. If a "
        "needless pause or remark misleads him, and you might have known that it could pay, the "
        "score is adjusted."
    ),
    "74": N_("Players owe each other courtesy, and must not spoil anyone's game."),
    "75": N_("When an explanation does not match the hand."),
    "75A": N_(
        "If partner's explanation shows that he misunderstood your call, you must not use that. "
        "If you do, the score is adjusted."
    ),
    "75B": N_(
        "To explain a call otherwise than was agreed is an infraction. If the opponents are "
        "damaged, the score is adjusted."
    ),
    "75D": N_(
        "The director finds what was really agreed, if anything. He adjusts to the likely result "
        "had the opponents been told that."
    ),
    "76": N_(
        "Spectators watch in silence. They speak about what happened only when the director asks "
        "them to."
    ),
    "76B5": N_("Whatever a spectator sees at the table, he must not point it out."),
    "77": N_(
        "The scoring table: the points for a contract made or defeated, by denomination, double "
        "and vulnerability."
    ),
    "78": N_("How scores on a board are compared."),
    "78A": N_(
        "At matchpoints you earn two for each pair that you beat on the board, and one for each "
        "tie. The margin does not matter."
    ),
    "78B": N_("At IMPs the gap between two scores is read off a fixed scale, from 0 to 24."),
    "78D": N_(
        "An event may be scored in another approved way, such as victory points. Its conditions "
        "should say so beforehand."
    ),
    "79": N_("Agreeing the result, and correcting a wrong score."),
    "79A": N_(
        "Agree the result before the cards go back in the board. Never take a trick that you know "
        "is not yours."
    ),
    "79B": N_(
        "The director settles a dispute over the number of tricks. If he is called only after the "
        "round and is not sure, he may lower one side's score, but raises nobody's."
    ),
    "79C": N_(
        "A score wrongly entered or added up can be corrected for 30 minutes after the results are "
        "posted, or for the time that the organiser sets. Later it takes the organiser's approval, "
        "and near certainty."
    ),
    "79C1": N_(
        "Whoever made the slip in entering or adding up a score, it can be corrected for 30 "
        "minutes after the results are posted. The organiser may set another time."
    ),
    "79C2": N_(
        "Once the time for corrections has run out, a score wrongly entered or added up changes "
        "only if the organiser agrees and the director has no real doubt."
    ),
    "81": N_("The director's role."),
    "81C": N_(
        "It falls to the director to keep order, apply the Laws, tell players their rights, and "
        "repair damage."
    ),
    "81C2": N_(
        "The director says what the Laws mean, and tells players what they may and must do."
    ),
    "81C3": N_(
        "The director must act on an irregularity however he hears of it, even if no player "
        "complains. That duty ends with the time for corrections and appeals."
    ),
    "81C5": N_(
        "The director can let the offenders off, but only if the innocent side asks and he sees "
        "good reason."
    ),
    "82": N_(
        "Mending mistakes in the running of the game: the director may adjust a score, or have a "
        "board played, put off or cancelled."
    ),
    "82C": N_(
        "A director who ruled wrongly corrects the ruling if he can. If the board can no longer be "
        "scored normally, he adjusts it, and holds neither side to blame."
    ),
    "83": N_(
        "When his finding or his judgement might well deserve a second look, the director tells "
        "the players that they can appeal, or sends the case to a committee himself."
    ),
    "84": N_("How the director rules when nobody disputes the facts."),
    "84D": N_(
        "The benefit of any doubt goes to the innocent side. If it was probably damaged and no Law "
        "gives a remedy, the score is adjusted."
    ),
    "85": N_("How the director rules when the players disagree about what happened."),
    "85A": N_(
        "The director needs no proof. He gathers what evidence he can, and rules on the version "
        "that is more likely than not."
    ),
    "85B": N_(
        "When he cannot tell what happened, the director still gives a ruling, so that the game "
        "can go on."
    ),
    "86": N_("Adjusted scores and replacement boards in a team match."),
    "86B": N_(
        "A team does not lose a clearly good result because the board was spoilt at the other "
        "table. The director then gives a bridge score, not an average."
    ),
    "87": N_("A board that was not the same at every table."),
    "87B": N_("Each result is compared only with those from the same version of the board."),
    "90": N_(
        "The director may fine a side for upsetting the running of the game, as by lateness, slow "
        "play or ignoring instructions. The fine is separate from the score on the board."
    ),
    "90A": N_(
        "A procedural penalty comes on top of any other remedy. It is for conduct that holds up "
        "the game, troubles others, breaks procedure or forces an adjusted score."
    ),
    "92": N_("Who may appeal, and until when."),
    "92A": N_(
        "Every ruling can be appealed by those who played at that table, or by their captain. "
        "Regulations may punish an appeal that has no merit."
    ),
    "92B": N_(
        "Players have 30 minutes from the posting of the results to ask for a ruling or to appeal, "
        "unless the organiser sets another time. For a ruling given later, the time runs from when "
        "they are told."
    ),
    "92C": N_("An appeal is handed to the director, not straight to the committee."),
    "92D": N_(
        "One player cannot appeal alone, except in an individual event. At pairs his partner must "
        "agree, and at teams his captain."
    ),
    "93": N_("Who hears an appeal, and with what powers."),
    "93A": N_(
        "Where no committee can sit without disrupting the event, the appeal goes to the Director "
        "in charge."
    ),
    "93B": N_(
        "Points of law go first to the Director in charge. Everything else goes to the committee."
    ),
    "93B1": N_(
        "A pure point of law or regulation is for the Director in charge. The players can then "
        "take his answer to the committee."
    ),
    "93B3": N_(
        "A committee can judge the facts and the score afresh. On law, regulations or discipline "
        "it can only ask the Director in charge to think again."
    ),
    "93C": N_(
        "Whether there is an appeal beyond the event, and how, is for the federation to say. It "
        "has the last word."
    ),
    "club": N_(
        "This is a club's teaching rule, not a Law. It moves two tricks whenever the offending "
        "side wins the revoke trick and a later one; the Laws move only one if it was partner who "
        "won the revoke trick."
    ),
}
CAVEAT = N_("This is Renonce's summary. The law book decides.")


def _lineage(clause: str) -> list[str]:
    """Return a clause and then those that hold it, as in 64C2a, 64C2, 64C and 64."""
    parts = re.findall("[0-9]+|[A-Z]|[a-z]+", clause)
    return ["".join(parts[:length]) for length in range(len(parts), 0, -1)]


def nearest(clause: str) -> str | None:
    """Return the clause itself if it has a gloss, or else the nearest one above it that has."""
    return next((each for each in _lineage(clause) if each in GLOSSES), None)


def under(clause: str) -> list[str]:
    """Return the clauses within this one that have a gloss."""
    return [each for each in GLOSSES if clause in _lineage(each)[1:]]


def whole_laws() -> list[str]:
    return [each for each in GLOSSES if each.isdigit()]


def heading(clause: str) -> str:
    if clause == CLUB:
        return sentence(term(Clause.CLUB))
    return tr("Law {number}", number=clause)


def gloss(clause: str) -> str:
    return tr(GLOSSES[clause])
