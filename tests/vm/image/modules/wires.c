// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * An I2C bus and an SPI bus, with a panel and a battery gauge on them.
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
#include <linux/spi/spi.h>

#define DEBUG_PORT 0xe9

static uint i2c_hertz; /* 0 leaves the bus out */
static int dc_gpio = -1; /* -1 leaves SPI out */
static u8 panel = 0x3c, gauge; /* addresses; 0 is unplugged */
static u8 registers[64];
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

static void answer_as_gauge(struct i2c_msg *message)
{
	static u8 pointer;

	if (message->flags & I2C_M_RD)
		for (int n = 0; n < message->len; n++)
			message->buf[n] = registers[pointer++ % sizeof(registers)];
	else if (message->len)
		pointer = message->buf[0];
}

static int i2c_send(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	for (struct i2c_msg *message = messages; message < messages + count; message++) {
		if (!message->addr || (message->addr != panel && message->addr != gauge))
			return -EREMOTEIO; /* as the Pi's controller says it */
		/* Nine clocks a byte, the address included. */
		fsleep((message->len + 1) * 9 * USEC_PER_SEC / i2c_hertz);
		if (message->addr == gauge)
			answer_as_gauge(message);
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

/* With no exit function, it stays until the machine is off. */
static int __init wires_init(void)
{
	if (i2c_hertz && i2c_add_numbered_adapter(&i2c))
		return -EBUSY;
	return dc_gpio < 0 ? 0 : add_spi();
}
module_init(wires_init);

MODULE_LICENSE("Dual MIT/GPL");
