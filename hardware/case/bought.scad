// Simple stand-ins for the bought parts. They are placed from the board file, not from the
// case's own numbers, so that the two can be found to disagree.
include <printed.scad>
include <placement.scad>

stack = (placed_pi_holes[0] + placed_pi_holes[3]) / 2;
pi_top = pi_z + pi_pcb;
module_top = module_z + pcb;
fitted = [for (n = [0 : buttons - 1]) placed_buttons[n]];

metal = "#c3c8cf";
plastic = "#33363b";
brass = "#d1ae55";

module drilled(holes, diameter) difference() {
    children();
    at(holes) rod(diameter, 0, height);
}

module header_pins(from, to)
    for (x = [-1.27, 1.27], n = [-9.5 : 9.5])
        translate(placed_socket + [x, n * 2.54]) block([0.64, 0.64], from, to);

module carrier() {
    color("#1f7a48") drilled(placed_case_holes, 3.2) drilled(placed_pi_holes, 2.7) difference() {
        slab(placed_outline, 4, board_z, board_top);
        translate(placed_slot[0]) slab(placed_slot[1], 2, 0, height);
    }
    color(plastic) translate(placed_socket) block([5.08, 50.8], board_z - 8.5, board_z);
    color(metal) header_pins(board_z, board_top + 1.5);
    at(placed_headers) {
        color(plastic) block([2.54, 17.8], board_z - 2.5, board_z);
        color(brass) for (n = [-3 : 3]) translate([0, n * 2.54])
            block([0.64, 0.64], board_z - 8.5, board_top + 1.5);
    }
}

module switches() at(fitted) {
    color(plastic) block([12, 12], board_top, board_top + 3.5);
    color("#d9d4c7") rod(6.8, board_top + 1, cap_z);
    color(metal) for (x = [-6.25, 6.25], y = [-2.5, 2.5]) translate([x, y])
        block([1.6, 1.6], board_z - 2, board_top + 2);
}

module encoder() translate(placed_knob) color(metal) {
    block([12, 11.6], board_top, board_top + 4.5);
    at([[-7.5, -2.5], [-7.5, 0], [-7.5, 2.5], [7, -2.5], [7, 2.5], [0, -5.6], [0, 5.6]])
        block([1.6, 1.6], board_z - 2, board_top + 2);
    rod(7, board_top + 1, board_top + 11.5);
    shaft_shape(0, board_top + 1);
}

// Plugs on either header, with room for the wires to bend.
module plugs() at(placed_headers) color("#50545b") difference() {
    block([2.54, 17.8], board_z - 25, board_z - 2.5);
    block([0.7, 16], board_z - 8.6, board_z);
}

module raspberry_pi() {
    color("#35a05a") drilled(placed_pi_holes, 2.75) translate(stack) slab(pi, 3, pi_z, pi_top);
    color(plastic) translate(placed_socket) block([5.08, 50.8], pi_top - nudge, pi_top + 2.5);
    translate(stack) {
        color(plastic) translate([-1, 4]) block([15, 15], pi_top - nudge, pi_top + 1.3);
        color(metal) for (port = [[12.4, 11.3], [41.4, 8], [54, 8]])
            translate([-pi[0] / 2 + 2, pi[1] / 2 - port[0]])
                block([7.6, port[1]], pi_top - nudge, pi_top + 3.3);
        color("#eee8d8") translate([0, -pi[1] / 2 + 1])
            block([17, 4.4], pi_top - nudge, pi_top + 1.2);
        color("#c23b33") translate([-1.9, pi[1] / 2 + card_reach - 7.5])
            block([11, 15], pi_top - nudge, pi_top + 1.4);
    }
}

module pins() color(brass) header_pins(pi_z - pin_tails, pi_z);

module battery_module() {
    color("#2458a6") drilled(placed_pi_holes, 2.75) translate(stack)
        slab(pi, 3, module_z, module_top);
    translate(stack) {
        color(metal) translate([charge_x, pi[1] / 2 - 2.5])
            block([7.8, 5.6], module_z + 1, module_top + 3);
        color(metal) translate([0, -pi[1] / 2 + 2.7])
            block([13.3, 6], module_z + 1, module_top + 7);
        // The lever, over all its travel.
        color(plastic) translate([0, -pi[1] / 2])
            block([6.2, 2 * lever_reach], module_top + 2, module_top + 5);
        color("#eee8d8") translate([-12.4, 22]) block([5.2, 6.5], module_z + 1, module_top + 6);
    }
}

cell_at = stack + [0, -pi[1] / 2 + 6.5 + cell[1] / 2];

module battery() color("#d7dade") translate(cell_at)
    slab([cell[0], cell[1]], 1, module_top, module_top + cell[2]);

module spacers(from, to) color(brass) at(placed_pi_holes) rod(5.2, from, to, $fn = 6);

module screw_heads(from, to) color(metal) at(placed_pi_holes) rod(4.6, from, to);

// M3 x 14, countersunk. The thread is drawn at its root, as it cuts into the lid.
module case_screws() color(metal) at(placed_case_holes) translate([0, 0, board_z - 6.2]) {
    cylinder(d1 = 5.6, d2 = 2.4, h = 1.7);
    cylinder(d = 2.4, h = 14);
}

module display() {
    back = roof_z - 0.2 - panel_depth[0];
    color("#10141a") block(panel, back + 1.6, roof_z - 0.2);
    color("#2458a6") block(panel, back, back + 1.6);
    // The connector, at whichever end it turns out to be.
    color("#eee8d8") for (side = [-1, 1]) translate([side * (panel[0] / 2 - 4), 0])
        block([6, 13], back - panel_depth[1], back + 1);
}
