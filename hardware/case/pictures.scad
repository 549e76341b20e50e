// Scenes for the guide.
include <bought.scad>

scene = "closed";

case_colour = "#ece4d4";
dark_numerals = [4, 5, 6, 8];

module up(z) translate([0, 0, z]) children();

module coloured_caps() for (n = [1 : buttons]) translate(fitted[n - 1]) {
    color(placed_colours[n - 1]) render() button_cap(n);
    color(search(n, dark_numerals) ? "#111" : "#fff") up(cap_top - 0.5)
        linear_extrude(0.45) numeral(n);
}

// An impression of a game, not a screenshot.
module lit_display() {
    display();
    scores = [["Red", 12], ["Blue", 9], ["Green", 14], ["Yellow", 7], ["Pink", 11], ["White", 8]];
    color("#e8fbff") translate([0, lit_offset, roof_z - 0.2]) linear_extrude(0.05)
        for (n = [0 : 5]) translate([n % 2 * 31 - 27, 7 - floor(n / 2) * 9]) {
            text(scores[n][0], 3, "DejaVu Sans");
            translate([23, 0])
                text(str(scores[n][1]), 4, "DejaVu Sans:style=Bold", halign = "right");
        }
}

module shown_base() {
    color(case_colour) render() base();
    color("#33477a") port_labels(0.05);
}
module shown_lid() {
    color(case_colour) render() lid();
    color("#33477a") translate([-52, 0, height - 0.55]) linear_extrude(0.5) night_sky();
}
module shown_knob() color("#33477a") translate(placed_knob) render() knob();
module soldered() { carrier(); switches(); encoder(); }

module power_stack(gap) {
    up(-2 * gap) {
        battery_module();
        battery();
        spacers(module_top, pi_z);
        screw_heads(module_z - 2, module_z);
    }
    up(-1.55 * gap) color(case_colour) translate(cell_at) guard();
    up(-gap) {
        raspberry_pi();
        pins();
        color(brass) header_pins(pi_top, pi_top + 8.5);
        spacers(pi_top, board_z);
    }
}

module whole(gap) {
    up(-2.9 * gap) shown_base();
    up(-0.4 * gap) power_stack(0.6 * gap);
    soldered();
    up(1.0 * gap) { coloured_caps(); lit_display(); }
    up(2.3 * gap) shown_lid();
    up(2.6 * gap) shown_knob();
}

module turned_over() up(height) rotate([0, 180, 0]) children();

if (scene == "closed") whole(0);
else if (scene == "exploded") whole(36);
else if (scene == "soldered") soldered();
else if (scene == "underside") turned_over() soldered();
else if (scene == "stack") { soldered(); power_stack(30); }
else if (scene == "lid") turned_over() { shown_lid(); coloured_caps(); display(); }
else if (scene == "closing") turned_over() {
    shown_lid();
    coloured_caps();
    soldered();
    power_stack(0);
    up(-70) shown_base();
    up(-115) case_screws();
}
else assert(false, str("no scene called ", scene));
