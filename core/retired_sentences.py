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
    ]
