// Millimetres. The origin is under the middle of the case; y points to the back.

/* [Choices] */
buttons = 8;        // [3:12]
// Gap on each side of a part that slides or fits. Raise it if the caps stick.
tolerance = 0.25;   // [0.1:0.05:0.45]

/* [Measure these: they are estimates, not taken from a maker's drawing] */
// Battery module's board, top face, to the Pi's underside
module_gap = 11;
// Screw heads or nuts under the battery module
module_feet = 3;
// The module's cell: across, along, thick
cell = [30, 40, 8];
// Charging socket's centre, to the right of the module's centre line
charge_x = -2.9;
// Power switch lever's tip, past the end of the module
lever_reach = 4.4;
// SD card's tip, past the end of the Pi
card_reach = 2.5;
// Header pins, below the Pi's underside
pin_tails = 1.6;
// Top of a button's plunger, above the carrier board
switch_height = 8.5;
// Tip of the knob's shaft, above the carrier board
shaft_height = 24.5;
// Shaft: diameter, thickness at the flat, length of the flat
shaft = [6, 4.5, 10];
// Panel: glass and board together, and its connector behind that
panel_depth = [3.6, 4.4];
// Lit area's centre, behind the panel's centre. The window allows 3 either way.
lit_offset = 2.6;

/* [From the makers] */
panel = [61.5, 39.5];
lit_area = [55.01, 27.49];
pi = [30, 65];

/* [Hidden] */
$fn = 40;
nudge = 0.01;       // overlap that keeps touching faces from making open meshes

wall = 2.2;
floor_thickness = 2;
roof = 2;
// The depth puts the SD card at one wall and the power switch at the other.
inside = [136, 73];
corner = 4.5;
outside = inside + 2 * [wall, wall];
lip = [1, 2];       // thickness and height

// Where the case expects the board's parts. The checks compare these with the board itself.
pitch = 23;
row = 28.5;
button_at = concat(
    [for (y = [1, -1], x = [-1.5 : 1.5]) [x * pitch, y * row]],
    [for (y = [1, -1], x = [-2.5, 2.5]) [x * pitch, y * row]]);
screw_at = [for (y = [1, -1], x = [-2, 2]) [x * pitch, y * row]];
rest_at = [for (y = [1, -1]) [pitch, y * row]];
knob_at = [55, 0];
stack_at = [-11.5, 1];

// Heights of each underside, from the table up.
pcb = 1.6;
pi_pcb = 1.4;
spacer = 11;
module_z = floor_thickness + 0.5 + module_feet;
pi_z = module_z + pcb + module_gap;
board_z = pi_z + pi_pcb + spacer;
board_top = board_z + pcb;
roof_z = board_top + 10;
height = roof_z + roof;

cap = 13;
cap_flange = 15;
cap_play = 0.3;     // so that the lid never holds a button down
cap_proud = 2;
guard_floor = 0.8;  // between the cell and the Pi's pins
knob_lift = 2;      // room to push the knob
window = panel - [4, 4];

assert(buttons >= 3 && buttons <= 12, "buttons must be 3 to 12");
assert(tolerance >= 0.1 && tolerance <= 0.45, "tolerance must be 0.1 to 0.45");
assert(board_top + switch_height + cap_play + 0.8 <= roof_z, "switch_height must be 8.9 at most");
assert(module_gap >= cell[2] + guard_floor + pin_tails + 0.2,
    "no room for the guard: trim the pins over the cell, and lower pin_tails");
assert(panel[1] / 2 + tolerance < row - cap_flange / 2, "the panel would reach under the caps");

module rounded(size, radius) offset(radius) square(size - 2 * [radius, radius], center = true);

module slab(size, radius, from, to)
    translate([0, 0, from]) linear_extrude(to - from) rounded(size, radius);

module block(size, from, to) translate([-size[0] / 2, -size[1] / 2, from])
    cube([size[0], size[1], to - from]);

module rod(diameter, from, to) translate([0, 0, from]) cylinder(d = diameter, h = to - from);

module at(points) for (point = points) translate(point) children();

module lettering(words, size) text(
    words, size, "DejaVu Sans:style=Bold", halign = "center", valign = "center", $fn = 12);
