"""The live table: joins the camera, the scale and a game of Nenuphar Jazz. No web framework."""
