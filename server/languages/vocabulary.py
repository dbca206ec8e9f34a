"""Words that reach a sentence as plain values, since they are also keys: a frog's colour, and a pad's name."""

from core.messages import Message, msg_as

_TERMS = {
    "colour": [
        msg_as("colour", "red"),
        msg_as("colour", "orange"),
        msg_as("colour", "yellow"),
        msg_as("colour", "green"),
        msg_as("colour", "teal"),
        msg_as("colour", "blue"),
        msg_as("colour", "purple"),
        msg_as("colour", "pink"),
        msg_as("colour", "brown"),
        msg_as("colour", "white"),
        msg_as("colour", "grey"),
        msg_as("colour", "black"),
    ],
    "pad": [msg_as("pad", "treble"), msg_as("pad", "bass"), msg_as("pad", "alto")],
}
_BY_ENGLISH = {(kind, str(term)): term for kind, terms in _TERMS.items() for term in terms}

FIRST_ORDINALS = {
    1: msg_as("ordinal", "{n}st", n=1),
    2: msg_as("ordinal", "{n}nd", n=2),
    3: msg_as("ordinal", "{n}rd", n=3),
}
LATER_ORDINAL = msg_as("ordinal", "{n}th", n=4)


def known_term(placeholder: str, text: str) -> Message | None:
    """`{colour}`, `{colours}` and `{other_colour}` hold colours, and likewise for pads."""
    return _BY_ENGLISH.get((placeholder.rpartition("_")[2].removesuffix("s"), text.lower()))
