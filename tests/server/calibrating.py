"""Calibrates a simulated table, as a player who taps every mark."""

from server.wizard.shots import Shot


def photograph(world, step):
    {"empty": world.show_empty, "pads": world.show_pads, "frogs": world.show_all_frogs}[step]()
    return world.render(0)


def mark(app, world, step):
    app.wizard.take(step, photograph(world, step))
    spots = world.taps()["box" if step == "empty" else step]
    for xy in spots if step == "empty" else spots.values():
        app.wizard.edit(step, lambda shot, xy=tuple(xy): Shot.tapped(shot, xy))


def calibrate(app, world):
    app.wizard.begin("Kitchen")
    for step in ("empty", "pads", "frogs"):
        mark(app, world, step)
    app.wizard.learn()
    app.wizard.finish()
    world.show_pads()
