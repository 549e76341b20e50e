// The parts to print, each lying as it should on the bed. Sizes are in parameters.scad.
include <printed.scad>

part = "lid";   // [base, lid, caps, knob, guard]

module face_down(top) translate([0, 0, top]) rotate([180, 0, 0]) children();

if (part == "base") base();
else if (part == "lid") face_down(height) lid();
else if (part == "knob") face_down(knob_top) knob();
else if (part == "guard") translate([0, 0, -guard_z]) guard();
else if (part == "caps") for (n = [0 : buttons - 1])
    translate([n % 4 * 18, -floor(n / 4) * 18, -cap_z]) button_cap(n + 1);
else assert(false, "part must be base, lid, caps, knob or guard");
