"""The Fish Queue. The app knows each Fish only by the order in which it was revealed."""

from core.dialect import msg, refusal
from core.namiji.state import Fish


def reveal(fish: Fish) -> list[str]:
    """Returns the chore, if there is one."""
    if not fish.face_down_left:
        return []
    fish.revealed += 1
    fish.queue.insert(0, fish.revealed)
    return [msg("Turn one Fish face up, at the left of the Fish Queue.")]


def remove_oldest(fish: Fish) -> list[str]:
    """Returns the chore, if there is one."""
    if not fish.queue:
        return []
    fish.queue.pop()
    return [msg("Remove the rightmost Fish of the Fish Queue from the game.")]


def take(fish: Fish, number: int) -> None:
    if number not in fish.queue:
        raise refusal("illegal.not_in_queue", "Fish {number} is not in the Fish Queue.", number=number)
    fish.queue.remove(number)
