// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * An I2C bus and an SPI bus, with a panel and the optional parts on them, and a PWM chip.
 *
 * What the panel is sent leaves the machine at once through QEMU's debug port, as a length of two
 * bytes and an I2C message. So the host has every picture that was shown before a power cut.
 */
#include <linux/delay.h>
#include <linux/gpio.h>
#include <linux/i2c.h>
#include <linux/io.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/pwm.h>
#include <linux/spi/spi.h>

#define DEBUG_PORT 0xe9

static uint i2c_hertz; /* 0 leaves the bus out */
static int dc_gpio = -1; /* -1 leaves SPI out */
static bool pwm; /* whether there is a PWM chip */
static u8 panel = 0x3c, gauge, lights, clock; /* addresses; 0 is unplugged */
/* Each part is only its registers: the gauge's, an AW9523's and a DS3231's that was never set. */
static u8 registers[64];
static u8 lights_registers[64] = { [0x10] = 0x23, [0x12] = 0xff, [0x13] = 0xff };
static u8 clock_registers[64] = { [3] = 1, 1, 1, [0x0e] = 0x1c, 0x88 };
static uint notes, hertz; /* how many have begun on the first channel, and what sounds now */
module_param(pwm, bool, 0444);
module_param(notes, uint, 0644);
module_param(hertz, uint, 0444);
module_param(lights, byte, 0644);
module_param(clock, byte, 0644);
module_param_array(lights_registers, byte, NULL, 0644);
module_param_array(clock_registers, byte, NULL, 0644);
module_param(i2c_hertz, uint, 0444);
module_param(dc_gpio, int, 0444);
module_param(panel, byte, 0644);
module_param(gauge, byte, 0644);
module_param_array(registers, byte, NULL, 0644);

static void to_host(u8 control, const u8 *bytes, u16 length)
{
	u8 head[] = { (length + 1) >> 8, length + 1, control };

	outsb(DEBUG_PORT, head, sizeof(head));
	outsb(DEBUG_PORT, bytes, length);
}

static u8 *registers_at(u16 address)
{
	if (address == gauge)
		return registers;
	if (address == lights)
		return lights_registers;
	return address == clock ? clock_registers : NULL;
}

static void answer_from(u8 *bank, struct i2c_msg *message)
{
	static u8 pointer;

	for (int n = 0; n < message->len; n++)
		if (message->flags & I2C_M_RD)
			message->buf[n] = bank[pointer++ % sizeof(registers)];
		else if (n)
			bank[pointer++ % sizeof(registers)] = message->buf[n];
		else
			pointer = message->buf[0];
}

static int i2c_send(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	for (struct i2c_msg *message = messages; message < messages + count; message++) {
		u8 *bank = registers_at(message->addr);

		if (!message->addr || (message->addr != panel && !bank))
			return -EREMOTEIO; /* as the Pi's controller says it */
		/* Nine clocks a byte, the address included. */
		fsleep((message->len + 1) * 9 * USEC_PER_SEC / i2c_hertz);
		if (bank)
			answer_from(bank, message);
		else if (message->flags & I2C_M_RD)
			memset(message->buf, 0, message->len);
		else if (message->len)
			to_host(message->buf[0], message->buf + 1, message->len - 1);
	}
	return count;
}

static u32 i2c_abilities(struct i2c_adapter *adapter)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static struct i2c_adapter i2c = {
	.name = "wires",
	.nr = 1,
	.algo = &(const struct i2c_algorithm){
		.master_xfer = i2c_send,
		.functionality = i2c_abilities,
	},
};

static int spi_send(struct spi_controller *bus, struct spi_device *to, struct spi_transfer *sent)
{
	if (sent->tx_buf)
		to_host(gpio_get_value_cansleep(dc_gpio) ? 0x40 : 0, sent->tx_buf, sent->len);
	return 0;
}

static int add_spi(void)
{
	/* One of the names that spidev binds to. */
	struct spi_board_info device = { .modalias = "dh2228fv", .max_speed_hz = 32000000 };
	struct platform_device *parent = platform_device_register_simple("wires", -1, NULL, 0);
	struct spi_controller *bus = IS_ERR(parent) ? NULL : spi_alloc_master(&parent->dev, 0);

	if (!bus)
		return -ENOMEM;
	bus->bus_num = 0;
	bus->num_chipselect = 1;
	bus->mode_bits = SPI_CPOL | SPI_CPHA;
	bus->transfer_one = spi_send;
	if (spi_register_controller(bus) || !spi_new_device(bus, &device))
		return -ENODEV;
	return 0;
}

static int pwm_take(struct pwm_chip *chip, struct pwm_device *channel, const struct pwm_state *state)
{
	uint now = state->enabled && state->duty_cycle ? NSEC_PER_SEC / state->period : 0;

	if (channel->hwpwm == 0) {
		notes += now && now != hertz;
		hertz = now;
	}
	return 0;
}

static const struct pwm_ops pwm_operations = { .apply = pwm_take, .owner = THIS_MODULE };

static int add_pwm(void)
{
	static struct pwm_chip chip = { .ops = &pwm_operations, .npwm = 2 };
	/* Its name on a Zero 2 W. */
	struct platform_device *parent = platform_device_register_simple("3f20c000.pwm", -1, NULL, 0);

	if (IS_ERR(parent))
		return -ENOMEM;
	chip.dev = &parent->dev;
	return pwmchip_add(&chip);
}

/* With no exit function, it stays until the machine is off. */
static int __init wires_init(void)
{
	if (i2c_hertz && i2c_add_numbered_adapter(&i2c))
		return -EBUSY;
	if (pwm && add_pwm())
		return -ENODEV;
	return dc_gpio < 0 ? 0 : add_spi();
}
module_init(wires_init);

MODULE_LICENSE("Dual MIT/GPL");
