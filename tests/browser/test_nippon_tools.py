"""Nippon's checklist and calculators, with no game tracked."""


def enter(screen, values):
    for label, value in values.items():
        screen.fill(label, value)
    screen.page.keyboard.press("Tab")
    screen.settle()


def test_the_checklist_and_the_reference(site, open_screen, size):
    screen = open_screen(site, "/tools/nippon/setup", size)
    screen.tap("3 players")
    screen.shows("Draw 3 rows of 3 workers, which leaves 18 in the bag")
    screen.shows("10, 11 and 12 VP")
    screen.check_layout("nippon-setup")
    screen.tap("Actions in short")
    screen.shows("One factory for ¥6,000")
    screen.check_layout("nippon-reference")


def test_the_consolidation_calculator(site, open_screen, size):
    screen = open_screen(site, "/tools/nippon/consolidation", size)
    screen.tap("Coal track: more")
    screen.tap(screen.page.get_by_role("group", name="Different colours").get_by_role("radio", name="5"))
    screen.tap("¥5,000")
    screen.shows("¥12,000 income + ¥5,000 reward − 5 colours × ¥3,000 = ¥2,000")
    screen.tap("2 coal")
    screen.shows("You end with ¥0 and 5 coal, and lose 2 VP")
    screen.check_layout("nippon-consolidation")


def test_the_regional_calculator(site, open_screen, size):
    screen = open_screen(site, "/tools/nippon/region", size)
    screen.shows("Recalled, not confirmed: 10 / 7 / 5")
    enter(screen, {"VP for first place": 12, "VP for second place": 7, "VP for third place": 3})
    enter(screen, {"Red: tokens": 7, "Red: ships": 1, "Blue: tokens": 1, "Blue: trains": 1, "Blue: ships": "x"})
    screen.shows("Blue: ships must be a whole number from 0 to 6")
    enter(screen, {"Blue: ships": 1})
    screen.tap("Left city: cell 3")
    screen.tap("Left city: cell 2")
    screen.shows("tie: (12 + 7) ÷ 2 rounds down to 9, + 2 for 1 ship")
    screen.shows("1 + train 2; 3 for the place; ships score only in first or second place")
    screen.check_layout("nippon-region")
    screen.tap("Remember for next time")
    screen.open("/tools/nippon/region?red.tokens=13")
    screen.shows("12 for the place")


def test_the_final_score_sheet(site, open_screen, size):
    screen = open_screen(site, "/tools/nippon/final", size)
    first = {"name": "Ann", "VP so far": 95, "income": 14, "worker colours": 5, "+2 machines": 6}
    for title, count, token in (("Ship stars", 3, "5"), ("Train stars", 2, "4"), ("Coal track stars", 4, "2")):
        first[title] = count
        screen.page.get_by_label(f"Player 1: token on {title}").select_option(token)
    enter(screen, {f"Player 1: {label}": value for label, value in first.items()} | {"Player 2: VP so far": 129})
    screen.shows("Enter the multiplier of an empty cell")
    screen.tap("It matches")
    screen.shows("95 − 2 unpaid wages + 37 achievements = 130")
    screen.shows("Ann wins with 130 VP")
    screen.check_layout("nippon-final")
