"""Draws a world. What lies still is drawn once and kept."""

from hardware.photos import Image
from hardware.simulated import pieces, scenery
from hardware.simulated.brush import Sprite
from hardware.simulated.look import PADS, Look
from hardware.simulated.world import Piece, World

_ZOOM_IN_THE_AIR = 0.5


class Painter:
    def __init__(self, look: Look) -> None:
        self._look = look
        self._tabletop = scenery.tabletop(look)
        self._box = scenery.box(look)
        self._arm = pieces.arm(look)
        self._sprites: dict[str, Sprite] = {name: pieces.pad(look, name) for name in PADS}
        self._sprites |= {name: pieces.frog(look, colour) for name, colour in look.colours.items()}
        self._empty = self._still = self._tabletop
        self._box_drawn: object = None
        self._pieces_drawn: object = None

    def paint(self, world: World) -> Image:
        """The picture may be the painter's own copy: do not draw on it."""
        still = self._still_scene(world)
        if not world.flying and not world.arm:
            return still
        picture = still.copy()
        for frog in world.flying:
            self._stamp(picture, world, frog)
        if world.arm:
            self._arm.stamp(picture, world.arm.fingertips, world.arm.angle, height=self._look.frog_radius)
        return picture

    def _still_scene(self, world: World) -> Image:
        box = (world.box_xy, world.box_angle)
        if box != self._box_drawn:
            self._box_drawn, self._empty = box, self._tabletop.copy()
            self._box.stamp(self._empty, *box, height=0.8 * self._look.frog_radius)
        layers = [frog for frog in world.frogs if frog.under] + world.pads
        layers += [frog for frog in world.frogs if not frog.under]
        if (box, layers) != self._pieces_drawn:
            self._pieces_drawn, self._still = (box, layers), self._empty.copy()
            for piece in sorted(layers, key=lambda piece: piece.height):
                self._stamp(self._still, world, piece)
        return self._still

    def _stamp(self, picture: Image, world: World, piece: Piece) -> None:
        zoom = 1 if piece.name in PADS else 1 + _ZOOM_IN_THE_AIR * piece.height
        shadow = self._look.frog_radius * (0.2 + 1.5 * piece.height)
        self._sprites[piece.name].stamp(
            picture, world.to_picture(piece.xy), piece.angle + world.box_angle, zoom, shadow
        )
