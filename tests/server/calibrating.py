"""Calibrates a simulated table, as a player who accepts what the wizard proposes."""


def photograph(world, step):
    {"empty": world.show_empty, "pads": world.show_pads, "frogs": world.show_all_frogs}[step]()
    return world.render(0)


def mark(app, world, step):
    app.wizard.take(step, photograph(world, step))
    for clef in ("treble", "bass") if step == "pads" else ():
        app.wizard.edit(step, lambda shot, clef=clef: shot.tapped(tuple(world.taps()["pads"][clef])))


def calibrate(app, world):
    app.wizard.begin("Kitchen")
    for step in ("empty", "pads", "frogs"):
        mark(app, world, step)
    app.wizard.finish()
    world.show_pads()
