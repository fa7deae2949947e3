/* TMR0, the watchdog, the EEPROM's write timer and the pin interrupts. Each advances by any number
 * of cycles at once, with the same result as one at a time. */
#include "chip.h"

/* The one prescaler belongs to TMR0 or to the watchdog; the other runs undivided. */
static unsigned tmr0_shift(const Chip *chip) {
    return chip->file[OPTION] & PSA ? 0 : (chip->file[OPTION] & PS) + 1u;
}

static unsigned wdt_shift(const Chip *chip) {
    return chip->file[OPTION] & PSA ? chip->file[OPTION] & PS : 0;
}

static unsigned prescaled(const Chip *chip, unsigned shift) {
    return chip->prescaler & ((1u << shift) - 1);
}

/* TMR0 counts, and T0IF rises, as a cycle begins; a read in that cycle still gives the old value
 * (DS30430C figures 6-2 to 6-4). */
static void count_tmr0(Chip *chip, uint64_t pulses) {
    unsigned shift = tmr0_shift(chip);
    uint64_t count = chip->file[TMR0] + ((prescaled(chip, shift) + pulses) >> shift);
    if (shift) chip->prescaler = (uint8_t)(chip->prescaler + pulses);
    if (count > 0xFF) chip->file[INTCON] |= T0IF;
    chip->file[TMR0] = (uint8_t)count;
    chip->tmr0_lag |= prescaled(chip, shift) == 0;
}

static void pass_clock(Chip *chip, uint64_t cycles) {
    uint64_t age = chip->unlock_age_cycles + cycles;
    uint64_t lost = cycles < chip->tmr0_inhibit_cycles ? cycles : chip->tmr0_inhibit_cycles;
    chip->unlock_age_cycles = age > 0xFF ? 0xFF : (uint8_t)age;
    chip->tmr0_inhibit_cycles -= (uint8_t)lost;
    chip->tmr0_lag = 0;
    if (!(chip->file[OPTION] & T0CS) && cycles > lost) count_tmr0(chip, cycles - lost);
}

Tmr0Course chip_tmr0_course(const Chip *chip) {
    enum { STANDING_SHIFT = 40 }; /* more cycles than can pass without a look at the timers */
    if (chip->file[OPTION] & T0CS) {
        return (Tmr0Course){1, (uint64_t)chip->file[TMR0] << STANDING_SHIFT, STANDING_SHIFT};
    }
    unsigned shift = tmr0_shift(chip), first_cycle = chip->tmr0_inhibit_cycles + 1u;
    uint64_t pulses = (uint64_t)chip->file[TMR0] << shift | prescaled(chip, shift);
    return (Tmr0Course){first_cycle, pulses - first_cycle, (uint8_t)shift};
}

static void pass_watchdog(Chip *chip, const ChipSetup *setup, uint64_t cycles, Probe *probe) {
    uint64_t elapsed = chip->wdt_cycles + cycles;
    if (elapsed < setup->wdt_period_cycles) {
        chip->wdt_cycles = (uint32_t)elapsed;
        return;
    }
    uint64_t periods = elapsed / setup->wdt_period_cycles;
    unsigned shift = wdt_shift(chip);
    bool expired = (prescaled(chip, shift) + periods) >> shift != 0;
    chip->wdt_cycles = (uint32_t)(elapsed % setup->wdt_period_cycles);
    if (chip->file[OPTION] & PSA) chip->prescaler = (uint8_t)(chip->prescaler + periods);
    if (expired) chip_time_out(chip, setup, probe);
}

static bool portb_mismatch(const Chip *chip) {
    return chip_mismatch(chip, chip->pins, chip->file[TRISB]);
}

void chip_pass(Chip *chip, const ChipSetup *setup, uint64_t cycles, bool clocked, Probe *probe) {
    if (chip->off) return;
    /* RBIF follows a level, which must last a cycle and cannot be cleared while it does. */
    if (portb_mismatch(chip)) chip->file[INTCON] |= RBIF;
    if (clocked) pass_clock(chip, cycles);
    if (chip->eeprom_cycles) {
        chip->eeprom_cycles -= (uint32_t)cycles;
        if (!chip->eeprom_cycles) eeprom_finish(chip);
    }
    if (chip->startup_cycles) {
        chip->startup_cycles -= (uint32_t)cycles;
    } else if (setup->wdt_period_cycles) {
        pass_watchdog(chip, setup, cycles, probe);
    }
    if (chip->asleep && chip_flag_pending(chip)) chip_wake(chip, setup, probe);
}

/* How many cycles may pass before the chip starts, wakes, resets or raises any flag but T0IF. */
uint64_t chip_quiet_cycles(const Chip *chip, const ChipSetup *setup) {
    if (chip->off) return NEVER;
    uint64_t quiet = chip->eeprom_cycles ? chip->eeprom_cycles : NEVER;
    if (!(chip->file[INTCON] & RBIF) && portb_mismatch(chip)) return 1;
    if (chip->asleep && chip_flag_pending(chip)) return 1;
    if (chip->startup_cycles) return sooner(quiet, chip->startup_cycles);
    if (setup->wdt_period_cycles) {
        unsigned shift = wdt_shift(chip);
        uint64_t periods = (1u << shift) - prescaled(chip, shift);
        uint64_t left = periods * setup->wdt_period_cycles;
        quiet = sooner(quiet, left > chip->wdt_cycles ? left - chip->wdt_cycles : 1);
    }
    return quiet;
}

uint64_t chip_t0if_at(const Chip *chip, uint64_t now) {
    if ((chip->file[OPTION] & T0CS) || (chip->file[INTCON] & T0IF)) return NEVER;
    unsigned shift = tmr0_shift(chip);
    unsigned pulses = ((0x100u - chip->file[TMR0]) << shift) - prescaled(chip, shift);
    return now + chip->tmr0_inhibit_cycles + pulses;
}

/* Takes in new pin levels. INT and T0CKI tap their pins whatever TRIS says. */
void chip_sense(Chip *chip, unsigned pins) {
    unsigned option = chip->file[OPTION];
    unsigned rose = pins & ~(unsigned)chip->pins;
    unsigned fell = chip->pins & ~pins;
    chip->pins = (uint16_t)pins;
    if ((option & INTEDG ? rose : fell) & RB0) chip->file[INTCON] |= INTF;
    if (((option & T0SE ? fell : rose) & RA4) && (option & T0CS) && chip_is_clocked(chip) &&
        !chip->tmr0_inhibit_cycles) {
        count_tmr0(chip, 1);
    }
}
