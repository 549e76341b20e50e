// One solid at a time, in place, for the checks: a part, or a space that must stay empty.
include <bought.scad>

solid = "base";

// From a point on the stack's end straight out through the wall.
module approach(side, x, z, reach, size)
    translate([stack[0] + x, stack[1] + side * (pi[1] / 2 + reach + 15), z])
        cube([size[0], 30, size[1]], center = true);

// The base and the lid are the very files that get printed.
if (solid == "base") import("stl/base.stl");
else if (solid == "lid")
    translate([0, 0, height]) rotate([180, 0, 0]) import(str("stl/lid-", buttons, ".stl"));
else if (solid == "carrier") { carrier(); switches(); encoder(); }
else if (solid == "plugs") plugs();
else if (solid == "Pi") raspberry_pi();
else if (solid == "pins") pins();
else if (solid == "module") battery_module();
else if (solid == "battery") battery();
else if (solid == "panel") display();
else if (solid == "spacers") {
    screw_heads(module_z - module_feet, module_z);
    spacers(module_top, pi_z);
    spacers(pi_top, board_z);
    screw_heads(board_top, board_top + 2);
}
else if (solid == "screws") case_screws();
else if (solid == "threads") at(placed_case_holes) rod(3, board_top, board_top + 5);
else if (solid == "way to the screws") at(placed_case_holes) rod(6, -10, board_z - 6.2);
else if (solid == "caps") at(fitted) blank_cap();
else if (solid == "guard") translate(cell_at) guard();
else if (solid == "knob") translate(placed_knob) knob();
else if (solid == "charging plug") approach(1, charge_x, module_top + 1.5, 0.4, [12, 7.5]);
else if (solid == "way to the SD card") approach(1, -1.9, pi_top + 0.7, card_reach, [13, 5]);
else if (solid == "way to the switch") approach(-1, 0, module_top + 3.5, lever_reach, [16, 8]);
else if (solid == "view of the screen") hull() {
    // All of the lit area, for an eye 45 degrees above the table on any side.
    translate([0, lit_offset]) {
        block(lit_area, roof_z - 0.19, roof_z - 0.18);
        slab(lit_area + [60, 60], 30, roof_z + 30, roof_z + 30 + nudge);
    }
}
else assert(false, str("no solid called ", solid));
