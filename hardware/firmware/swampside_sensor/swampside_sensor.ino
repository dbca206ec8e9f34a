// The Swampside sensor module: one to four HX711 load cells on an Arduino Uno or Nano.
// It needs no library. docs/sensor-module.md has the parts, the wiring and the line protocol.

#include <Arduino.h>
#include <avr/sleep.h>
#include <util/crc16.h>

const uint8_t CELLS = 4;

// 2150 suits a 1 kg cell of 1 mV/V. Double it for a 500 g cell; negate it for a cell that reads backwards.
const float COUNTS_PER_GRAM[CELLS] = {2150, 2150, 2150, 2150};

// Each chip converts at its own pace, so each has its own clock pin.
const uint8_t DATA_PIN[CELLS] = {2, 4, 6, 8};
const uint8_t CLOCK_PIN[CELLS] = {3, 5, 7, 9};
// Joined to GND when cells 1 to 3 carry the treble, bass and alto pads.
const uint8_t PER_PAD_PIN = 12;

const uint8_t PROTOCOL_VERSION = 1;
const uint32_t BAUD = 115200;
const uint32_t WARM_UP_MS = 450;  // A chip that has just woken gives wrong values for 400 ms.
const uint32_t SILENCE_MS = 500;  // A chip that says nothing for this long has come loose.
const uint32_t FIRST_LINE_MS = 1000;
const int32_t HIGHEST_COUNT = 0x7FFFFF;
const int32_t LOWEST_COUNT = -HIGHEST_COUNT - 1;

enum State : uint8_t { ABSENT, WARMING, WORKING, SILENT };

struct Cell {
  State state;
  bool fresh;  // It has a count that no line has carried yet.
  int32_t count;
  uint32_t wokeAt;
  uint32_t heardAt;
};

Cell cells[CELLS];
uint16_t sequence;
uint16_t checksum;
uint32_t sentAt;
bool started;

// One clock pulse. Returns the data bit that it shifts out.
bool pulse(uint8_t index) {
  // A clock that stays high for 60 us puts the chip to sleep, so no interrupt may stretch it.
  noInterrupts();
  digitalWrite(CLOCK_PIN[index], HIGH);
  delayMicroseconds(1);
  digitalWrite(CLOCK_PIN[index], LOW);
  interrupts();
  return digitalRead(DATA_PIN[index]);
}

// Never waits. False if the chip has no conversion ready.
bool readCount(uint8_t index, int32_t &count) {
  if (digitalRead(DATA_PIN[index]) == HIGH) return false;
  uint32_t bits = 0;
  for (uint8_t bit = 0; bit < 24; bit++) bits = bits << 1 | pulse(index);
  count = bits & 0x800000 ? (int32_t)bits - 0x1000000 : (int32_t)bits;
  // The 25th pulse keeps channel A at gain 128, and a chip answers it by going high. A shorted wire stays low.
  return pulse(index);
}

void watchCell(uint8_t index, uint32_t now) {
  Cell &cell = cells[index];
  int32_t count;
  if (readCount(index, count)) {
    if (cell.state == ABSENT || cell.state == SILENT) {
      cell.state = WARMING;
      cell.wokeAt = now;
    }
    if (now - cell.wokeAt >= WARM_UP_MS) cell.state = WORKING;
    cell.count = count;
    cell.heardAt = now;
    cell.fresh = true;
  } else if (cell.state != ABSENT && now - cell.heardAt > SILENCE_MS) {
    cell.state = SILENT;
  }
}

// A line is due when every working cell has something new. With none, it still goes out to say so.
bool lineIsDue(uint32_t now) {
  bool anyWorking = false;
  for (const Cell &cell : cells) {
    if (cell.state != WORKING) continue;
    if (!cell.fresh) return false;
    anyWorking = true;
  }
  return anyWorking || now - sentAt >= SILENCE_MS;
}

void sendText(const char *text) {
  for (; *text; text++) {
    checksum = _crc_xmodem_update(checksum, *text);
    Serial.write(*text);
  }
}

void sendNumber(uint32_t number) {
  char digits[11];
  sendText(ultoa(number, digits, 10));
}

void sendCell(uint8_t index) {
  const Cell &cell = cells[index];
  if (cell.state == ABSENT) return;
  if (cell.state != WORKING) return sendText("X");
  float grams = cell.count / COUNTS_PER_GRAM[index];
  if (cell.count == HIGHEST_COUNT || cell.count == LOWEST_COUNT) return sendText(grams > 0 ? "H" : "L");
  char digits[12];
  sendText(ltoa(lround(grams * 1000), digits, 10));
}

void sendLine(uint32_t now) {
  checksum = 0;
  sendText("SWAMP,");
  sendNumber(PROTOCOL_VERSION);
  sendText(",");
  sendNumber(sequence++);
  sendText(",");
  sendNumber(now);
  sendText(digitalRead(PER_PAD_PIN) == LOW ? ",P" : ",B");
  for (uint8_t index = 0; index < CELLS; index++) {
    sendText(",");
    sendCell(index);
    cells[index].fresh = false;
  }
  Serial.write('*');
  for (int8_t shift = 12; shift >= 0; shift -= 4) Serial.print(checksum >> shift & 0xF, HEX);
  Serial.println();
  sentAt = now;
}

void setup() {
  Serial.begin(BAUD);
  pinMode(PER_PAD_PIN, INPUT_PULLUP);
  for (uint8_t index = 0; index < CELLS; index++) {
    pinMode(CLOCK_PIN[index], OUTPUT);
    // An empty socket then reads as a chip that is never ready.
    pinMode(DATA_PIN[index], INPUT_PULLUP);
  }
}

void loop() {
  uint32_t now = millis();
  for (uint8_t index = 0; index < CELLS; index++) watchCell(index, now);
  started = started || now >= FIRST_LINE_MS;
  if (started && lineIsDue(now)) sendLine(now);
  sleep_mode();  // Idles until the next interrupt, which the clock raises every millisecond.
}
