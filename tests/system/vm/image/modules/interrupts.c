// SPDX-License-Identifier: GPL-2.0
/* The kernel's interrupt simulator as a module. Modules cannot call irq_to_desc(). */
#include <linux/irq.h>
#include <linux/module.h>

#define irq_to_desc(number) irq_data_to_desc(irq_get_irq_data(number))
#include "irq_sim.c"

MODULE_LICENSE("GPL");
