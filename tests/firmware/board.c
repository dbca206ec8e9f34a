/* An Arduino Uno with simulated HX711s, in simavr.
 *
 *   board SKETCH.elf MILLISECONDS RATE JUMPER < script > serial-bytes
 *
 * Each script line is "MILLISECONDS CELL COUNT", or a word in place of the count: "loose" or "shorted".
 * A cell is fitted by its first count. What the sketch did to the chips is printed on stderr as JSON.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <avr_extint.h>
#include <avr_ioport.h>
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_elf.h>

enum { CELLS = 4, CYCLES_PER_US = 16, JUMPER_PIN = 12, UPDATE_US = 75, NOISE_COUNTS = 40 };
enum { UCSR0A = 0xC0, U2X0 = 2, UBRR0L = 0xC4 };

typedef struct {
  int data_pin, working, ready, pulses;
  long load, shifting;
  avr_cycle_count_t period, rose_at;
} Chip;

static avr_t *avr;
static Chip chips[CELLS];
static unsigned driven, driven_high; /* One bit for each Arduino pin. */
static long reads, bad_reads, longest_pulse;

static char port_of(int pin) { return pin < 8 ? 'D' : 'B'; }

static avr_irq_t *irq_of(int pin) { return avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(port_of(pin)), pin % 8); }

static void drive(int pin, int level) {
  int first = pin / 8 * 8;
  driven |= 1u << pin;
  driven_high = (driven_high & ~(1u << pin)) | (unsigned)level << pin;
  /* Without this, simavr lets the pin's pull-up win at the next write to its port. */
  avr_ioport_external_t outside = {.name = port_of(pin), .mask = driven >> first, .value = driven_high >> first};
  avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL(port_of(pin)), &outside);
  avr_raise_irq(irq_of(pin), level);
}

static avr_cycle_count_t finish_update(avr_t *unused, avr_cycle_count_t when, void *param) {
  Chip *chip = param;
  if (!chip->working) return 0;
  long count = chip->load + rand() % (2 * NOISE_COUNTS + 1) - NOISE_COUNTS;
  chip->shifting = count > 0x7FFFFF ? 0x7FFFFF : count < -0x800000 ? -0x800000 : count;
  chip->ready = 1;
  drive(chip->data_pin, 0);
  return 0;
}

static avr_cycle_count_t begin_update(avr_t *unused, avr_cycle_count_t when, void *param) {
  Chip *chip = param;
  if (chip->working) {
    /* Fewer than 25 pulses is a read that this update tore. More would change the channel or the gain. */
    reads += chip->pulses > 0;
    bad_reads += chip->pulses > 0 && chip->pulses != 25;
    drive(chip->data_pin, 1);
    avr_cycle_timer_register(avr, UPDATE_US * CYCLES_PER_US, finish_update, chip);
  }
  chip->pulses = chip->ready = 0;
  return when + chip->period;
}

static void on_clock(avr_irq_t *irq, uint32_t high, void *param) {
  Chip *chip = param;
  if (!chip->working || !high == !irq->value) return;
  if (!high) {
    long cycles = avr->cycle - chip->rose_at;
    if (cycles > longest_pulse) longest_pulse = cycles;
    return;
  }
  chip->rose_at = avr->cycle;
  chip->pulses++;
  drive(chip->data_pin, chip->ready && chip->pulses <= 24 ? chip->shifting >> (24 - chip->pulses) & 1 : 1);
}

static void on_byte(avr_irq_t *irq, uint32_t byte, void *param) {
  putchar(byte);
  if (byte == '\n') fflush(stdout);
}

static void run_until(long milliseconds) {
  while (avr->cycle < (avr_cycle_count_t)milliseconds * 1000 * CYCLES_PER_US) {
    int state = avr_run(avr);
    if (state == cpu_Done || state == cpu_Crashed) exit(3);
  }
}

static void change(Chip *chip, const char *word) {
  int shorted = !strcmp(word, "shorted");
  chip->working = !shorted && strcmp(word, "loose");
  if (chip->working)
    chip->load = atol(word);
  else
    drive(chip->data_pin, !shorted);
}

static void keep_quiet(avr_t *unused, const int level, const char *format, va_list arguments) {}

static void skip_sleep(avr_t *unused, avr_cycle_count_t cycles) {}

int main(int argc, char **argv) {
  static elf_firmware_t sketch;
  avr_global_logger_set(keep_quiet);
  if (argc != 5 || elf_read_firmware(argv[1], &sketch)) return 2;
  avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  avr->sleep = skip_sleep;
  sketch.frequency = CYCLES_PER_US * 1000000;
  avr_load_firmware(avr, &sketch);

  /* Otherwise simavr polls D2 and D3 at every cycle while they are low, for interrupts that the sketch never uses. */
  for (int interrupt = 0; interrupt < 2; interrupt++) avr_extint_set_strict_lvl_trig(avr, interrupt, 0);

  uint32_t no_echo_or_sleep = 0;
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_echo_or_sleep);
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), on_byte, NULL);
  if (atoi(argv[4])) drive(JUMPER_PIN, 0);

  /* Real chips keep their own time, and one has been seen to run 17% fast. */
  const double speeds[CELLS] = {1.0, 1.17, 0.98, 1.04};
  for (int index = 0; index < CELLS; index++) {
    Chip *chip = &chips[index];
    chip->data_pin = 2 + 2 * index;
    chip->period = sketch.frequency / (atoi(argv[3]) * speeds[index]);
    avr_irq_register_notify(irq_of(chip->data_pin + 1), on_clock, chip);
    avr_cycle_timer_register(avr, chip->period, begin_update, chip);
  }

  long at;
  int cell;
  char word[16];
  while (scanf("%ld %d %15s", &at, &cell, word) == 3) {
    run_until(at);
    change(&chips[cell % CELLS], word);
  }
  run_until(atol(argv[2]));

  long baud = sketch.frequency / (avr->data[UCSR0A] & U2X0 ? 8 : 16) / (avr->data[UBRR0L] + 1);
  fprintf(stderr, "{\"reads\": %ld, \"bad_reads\": %ld, \"longest_pulse_us\": %ld, \"baud\": %ld}\n", reads, bad_reads,
          longest_pulse / CYCLES_PER_US, baud);
  return 0;
}
