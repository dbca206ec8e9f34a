"""What the commands of a round share when an earlier step is mended."""

from core.dialect import Command, refusal
from core.nenuphar.state import State, ThrownFrog


class InRound(Command[State]):
    """A command that means something else in another round."""

    def carried(self, then: State, now: State) -> Command[State] | None:
        if then.round != now.round:
            raise refusal(
                "illegal.other_round",
                "This was in round {then}, and the game is now in round {now}.",
                then=then.round,
                now=now.round,
            )
        if (then.phase, now.phase) == ("throwing", "restock"):
            raise refusal("illegal.draw_missing", "One of the instruments that the shops got is now missing.")
        return self


class ForTask(InRound):
    """Answers for the player whose savings are being cashed, without naming them."""

    def carried(self, then: State, now: State) -> Command[State] | None:
        super().carried(then, now)
        if then.tasks and now.tasks and then.tasks[0].player != now.tasks[0].player:
            names = {"name": then.name(then.tasks[0].player), "other": now.name(now.tasks[0].player)}
            raise refusal("illegal.other_player", "This was for {name}, and it is now {other}'s turn.", **names)
        return self


def same_frog(id: int, then: State, now: State) -> int:
    """Frogs are numbered as they land, so a landing that is struck out or added renumbers the later ones."""
    old = then.frog(id)
    shifted = id + now.frogs_added - then.frogs_added
    if old.key and any(frog.key == old.key for frog in now.frogs):
        return next(frog.id for frog in now.frogs if frog.key == old.key)
    if shifted == id:
        return id
    alike = [frog.id for frog in now.frogs if _looks(frog) == _looks(old)]
    if not alike:
        raise refusal("illegal.no_frog", "That frog is no longer in this round.")
    return shifted if shifted in alike else id if id in alike else alike[0]


def _looks(frog: ThrownFrog) -> object:
    return frog.owner, frog.colour, frog.place, frog.xy, frog.placed, frog.key
