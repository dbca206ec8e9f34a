import re
from pathlib import Path


def run_example(page):
    """Runs the one Python example on a page of the manual, as it is printed there, and returns its names."""
    text = (Path(__file__).parent.parent / "docs" / page).read_text(encoding="utf-8")
    (example,) = re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    exec(example, names := {})
    return names
