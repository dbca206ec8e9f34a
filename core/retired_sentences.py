"""Sentences that nothing says any more, but that stored games hold. Listing them here keeps their translations.

When you reword a sentence that goes into a game's log or state, add its old wording.
"""

from core.messages import msg, plural


def retired_sentences() -> list[str]:
    """Only Babel reads this. The values are there to fill the templates."""
    return [
        msg("Printed values stay as they were entered. To change one, open Printed values."),
        msg("Ranks in range: {ranks:and}. A tie goes to the nearest.", ranks=""),
        msg("Ranks in range: {ranks:and}. The highest wins.", ranks=""),
        msg("{name} takes {instruments:and} off the stage.", name="", instruments=""),
        msg("{name} puts {instruments:and} on the stage.", name="", instruments=""),
        msg(
            "{name} returns {instrument} to the {pad} artisan, and gets {purple} back from the bag.",
            name="",
            instrument="",
            pad="",
            purple="",
        ),
        msg("{name} returns {instrument} to the {pad} artisan.", name="", instrument="", pad=""),
        msg("Buy a lucky card"),
        msg("Buy an instrument"),
        msg("{name} keeps {instrument} from the {pad} artisan.", name="", instrument="", pad=""),
        msg("There may be one more {colour} frog here", colour=""),
        msg("The {colour} frog is hidden. Check where it lies", colour=""),
        msg("The {colour} frog lies near a pad's edge. Check where it lies", colour=""),
        plural("{n} printed value has changed.", "{n} printed values have changed.", 0),
        plural("Entered: {n} printed value.", "Entered: {n} printed values.", 0),
        msg("The printed value “{title}” is now blank.", title=""),
        msg("The printed value “{title}” is now {new}, not {old}.", title="", new="", old=""),
        msg("Several printed values have changed."),
        msg(
            "A corrected printed value changes {name}'s score by {points:+} ({category}).",
            name="",
            points="",
            category="",
        ),
        msg("The {pad} artisan now has {instruments:and}.", pad="", instruments=""),
        msg("The {pad} artisan now has nothing.", pad=""),
        msg("{name} can use nothing that the {pad} artisan has.", name="", pad=""),
        msg("The {pad} artisan has nothing left for {name}.", pad="", name=""),
        msg("{name} can use nothing else that the {pad} artisan has.", name="", pad=""),
        msg("The {pad} artisan has nothing more for {name}.", pad="", name=""),
        msg("{name} takes {instrument} from the {pad} artisan.", name="", instrument="", pad=""),
        msg(
            "{name} takes {instrument} from the {pad} artisan, and puts {purple} in the bag.",
            name="",
            instrument="",
            pad="",
            purple="",
        ),
        msg("The bag has nothing left for the {pad} artisan.", pad=""),
        msg("The {pad} artisan gets {instruments:and}.", pad="", instruments=""),
        msg("Correction: the {pad} artisan has {instruments:and}.", pad="", instruments=""),
        msg("Correction: the {pad} artisan has nothing.", pad=""),
        msg("The artisans' instruments were right already."),
        msg("The {pad} artisan gets {instrument}.", pad="", instrument=""),
        msg(
            "{name} will take {instrument} from the {pad} artisan, if nobody takes it first.",
            name="",
            instrument="",
            pad="",
        ),
        msg("{name} buys an instrument with {total} saved frogs, and gets them back.", name="", total=""),
        msg("{name} buys a lucky card with {total} saved frogs, and gets them back.", name="", total=""),
    ]
