// The printed parts, each where it sits in the closed case.
include <parameters.scad>

bevel = 1.2;

// From the outer face at z = face to the joint, with the face's edge bevelled.
module shell(face, joint) {
    inward = sign(joint - face);
    hull() {
        slab(outside - 2 * [bevel, bevel], corner + wall - bevel,
            min(face, joint), max(face, joint));
        slab(outside, corner + wall,
            min(face + inward * bevel, joint), max(face + inward * bevel, joint));
    }
}

// Puts flat children on the outside of the back (1) or front (-1) wall, with +z into the case.
module on_wall(side, x, z)
    translate([x, side * outside[1] / 2, z]) rotate([90, 0, side > 0 ? 180 : 0])
        mirror([0, 0, 1]) children();

// Corners cut at 45 degrees leave only a short bridge to print.
module port(size, cut, flare) {
    module outline(grow) offset(delta = grow) offset(delta = cut * 1.707, chamfer = true)
        square(size - 3.414 * [cut, cut], center = true);
    translate([0, 0, -1]) linear_extrude(wall + 1 + nudge) outline(0);
    if (flare > 0) hull() {
        translate([0, 0, -1]) linear_extrude(1) scale([1 + 2 * flare / size[0], 1]) outline(0);
        linear_extrude(flare) outline(0);
    }
}

power_z = module_z + pcb + 3.5;
charge_z = module_z + pcb + 1.5;
card_z = pi_z + pi_pcb + 1.6;

// From this depth in the wall to the bottom of the engraving.
module port_labels(from) for (label = [
    ["POWER", -1, 0, power_z + 11], ["CHARGE", 1, 19, charge_z], ["SD", 1, 15, card_z]])
    on_wall(label[1], stack_at[0] + label[2], label[3]) translate([0, 0, from])
        linear_extrude(0.4 - from) lettering(label[0], 3.2);

module ports() {
    port_labels(-1);
    on_wall(-1, stack_at[0], power_z) port([22, 13], 3.5, 1.6);
    on_wall(1, stack_at[0] + charge_x, charge_z) port([16, 10], 1.5, 0);
    on_wall(1, stack_at[0] - 1.9, card_z) port([19, 10], 2.5, 1.6);
}

module base() difference() {
    union() {
        difference() {
            union() {
                shell(0, board_top);
                slab(inside + 2 * [lip[0], lip[0]], corner + lip[0], 5, board_top + lip[1]);
            }
            slab(inside, corner, floor_thickness, height);
        }
        // The pillars narrow at the top to pass between the buttons' legs.
        at(screw_at) hull() {
            rod(9, 1, board_z - 5);
            rod(5.9, 1, board_z - 2.5);
        }
        at(concat(screw_at, rest_at)) rod(6, 1, board_z);
        // Fences keep the cell and its guard from sliding out sideways.
        for (side = [-1, 1]) translate(stack_at + [side * (cell[0] / 2 + 1.8), -6])
            block([2, 30], 1, pi_z - 1);
    }
    ports();
    at(screw_at) {
        rod(3 + 2 * tolerance, -1, height);
        rod(6.4, -1, board_z - 6);
        translate([0, 0, board_z - 6 - nudge]) cylinder(d1 = 6.4, d2 = 3, h = 1.7);
    }
}

guard_z = module_z + pcb + cell[2];

// Lies on the cell, with a step for the header's pins. The gap above lets the cell breathe.
module guard() {
    slab([cell[0], cell[1]], 1, guard_z, guard_z + guard_floor);
    translate([-4, 0]) slab([cell[0] - 8, cell[1]], 1, guard_z, pi_z - 0.8);
}

module star(radius) polygon([for (n = [0 : 7])
    (n % 2 ? 0.3 : 1) * radius * [sin(45 * n), cos(45 * n)]]);

module night_sky() {
    difference() {
        circle(7);
        translate([3.5, 2]) circle(6);
    }
    translate([7, 3]) star(3);
    translate([2, 11]) star(2.2);
    translate([6, -9]) star(2.2);
}

module lid() difference() {
    union() {
        difference() {
            shell(height, board_top);
            slab(inside, corner, 0, roof_z);
            grow = lip[0] + tolerance;
            slab(inside + 2 * [grow, grow], corner + grow, 0, board_top + lip[1] + 0.4);
        }
        at(screw_at) rod(6.4, board_top, roof_z + 1);
        // Low stops centre the panel on its tape and leave its cable a way out.
        for (side = [-1, 1]) {
            translate([side * (panel[0] / 2 + tolerance + 0.8), 0])
                block([1.6, 30], roof_z - 1.6, roof_z + 1);
            for (x = [-pitch, pitch]) translate([x, side * (panel[1] / 2 + tolerance + 0.8)])
                block([6, 1.6], roof_z - 1.6, roof_z + 1);
        }
    }
    at(screw_at) rod(2.4 + tolerance, 0, roof_z);
    for (n = [0 : buttons - 1]) translate(button_at[n])
        slab([cap, cap] + 2 * [tolerance, tolerance], 3 + tolerance, roof_z - 1, height + 1);
    translate(knob_at) rod(7.5 + 2 * tolerance, roof_z - 1, height + 1);
    // The window widens outwards, for those who see it from the side.
    block(window, roof_z - 1, height);
    hull() {
        block(window, roof_z + 0.4, height);
        block(window + 2 * [roof - 0.4, roof - 0.4], height, height + 1);
    }
    translate([-52, 0, height - 0.6]) linear_extrude(1) night_sky();
}

cap_z = board_top + switch_height;
cap_top = height + cap_proud;

// The bar tells 6 from 9 across the table.
module numeral(n) {
    lettering(str(n), n < 10 ? 6 : 5);
    if (n == 6 || n == 9) translate([0, -4.4]) square([5, 0.9], center = true);
}

module blank_cap() {
    slab([cap_flange, cap_flange], 4, cap_z, roof_z - cap_play);
    hull() {
        slab([cap, cap], 3, cap_z + nudge, cap_top - 0.6);
        slab([cap, cap] - [1.2, 1.2], 2.4, cap_z + nudge, cap_top);
    }
}

module button_cap(n) difference() {
    blank_cap();
    translate([0, 0, cap_top - 0.6]) linear_extrude(1) numeral(n);
}

shaft_tip = board_top + shaft_height;
knob_top = shaft_tip + 1.6;

module shaft_shape(grow, from) {
    rod(shaft[0] + 2 * grow, from, shaft_tip - shaft[2] + 4 * grow);
    translate([0, 0, from]) linear_extrude(shaft_tip - from) offset(delta = grow) intersection() {
        circle(d = shaft[0]);
        translate([0, shaft[1] - shaft[0]]) square(shaft[0], center = true);
    }
}

module knob() difference() {
    hull() {
        rod(22, height + knob_lift, knob_top - 1.2);
        rod(19.6, height + knob_lift, knob_top);
    }
    for (angle = [0 : 20 : 359]) rotate(angle) translate([11.4, 0])
        cylinder(d = 2.6, h = knob_top + 1, $fn = 12);
    shaft_shape(tolerance / 3, height);   // a push fit
}
