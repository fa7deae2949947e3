#include <string.h>

#include "audit_pins.h"
#include "link.h"
#include "settle.h"

enum { LONGEST_BURST_CYCLES = 1 << 30, LAST_PAGE = ROM_WORDS / 0x100 - 1 };

#define F (*at->source)

static inline int32_t put(LINK, unsigned value) {
    *at->target = (uint8_t)value;
    return go_on(ON);
}

static inline int32_t put_result(LINK, Result result) {
    CHIP->file[STATUS] = (uint8_t)(status = result.status);
    return put(ON, result.value);
}

static inline int32_t skip_if(LINK, bool skips) {
    return skips ? leap(ON, at + 2) : go_on(ON);
}

static inline int32_t put_or_skip(LINK, unsigned value) {
    return skip_if(ON, (*at->target = (uint8_t)value) == 0);
}

/* The plain operations. */

static int32_t op_nop(LINK) { return go_on(ON); }
static int32_t op_move(LINK) { return put(ON, F); }
static int32_t op_move_z(LINK) { return put_result(ON, alu_test(F, status)); }
static int32_t op_add(LINK) { return put_result(ON, alu_add(F, W, status)); }
static int32_t op_sub(LINK) { return put_result(ON, alu_subtract(F, W, status)); }
static int32_t op_and(LINK) { return put_result(ON, alu_test(F & W, status)); }
static int32_t op_ior(LINK) { return put_result(ON, alu_test(F | W, status)); }
static int32_t op_xor(LINK) { return put_result(ON, alu_test(F ^ W, status)); }
static int32_t op_com(LINK) { return put_result(ON, alu_test(F ^ 0xFFu, status)); }
static int32_t op_inc(LINK) { return put_result(ON, alu_test(F + 1u, status)); }
static int32_t op_dec(LINK) { return put_result(ON, alu_test(F - 1u, status)); }
static int32_t op_rlf(LINK) { return put_result(ON, alu_rotate_left(F, status)); }
static int32_t op_rrf(LINK) { return put_result(ON, alu_rotate_right(F, status)); }
static int32_t op_swap(LINK) { return put(ON, alu_swap(F)); }
static int32_t op_incfsz(LINK) { return put_or_skip(ON, F + 1u); }
static int32_t op_decfsz(LINK) { return put_or_skip(ON, F - 1u); }
static int32_t op_bcf(LINK) { return put(ON, F & ~(unsigned)at->literal); }
static int32_t op_bsf(LINK) { return put(ON, F | at->literal); }
static int32_t op_btfsc(LINK) { return skip_if(ON, !(F & at->literal)); }
static int32_t op_btfss(LINK) { return skip_if(ON, F & at->literal); }
static int32_t op_goto(LINK) { return leap(ON, at->jump); }

/* The same through INDF, with a link for each, which spares a second jump. */

static inline bool follow_fsr(Shortcut *at, Machine *machine) {
    unsigned fsr = CHIP->file[FSR];
    if (at->reads_file) at->source = &CHIP->file[fsr & 0x7F];
    if (at->writes_file) at->target = &CHIP->file[fsr & 0x7F];
    return BURST->plain[fsr];
}

#define WITH_OPERANDS(EACH)                                                                    \
    EACH(OP_MOVE, op_move) EACH(OP_MOVE_Z, op_move_z) EACH(OP_ADD, op_add) EACH(OP_SUB, op_sub) \
    EACH(OP_AND, op_and) EACH(OP_IOR, op_ior) EACH(OP_XOR, op_xor) EACH(OP_COM, op_com)        \
    EACH(OP_INC, op_inc) EACH(OP_DEC, op_dec) EACH(OP_RLF, op_rlf) EACH(OP_RRF, op_rrf)        \
    EACH(OP_SWAP, op_swap) EACH(OP_INCFSZ, op_incfsz) EACH(OP_DECFSZ, op_decfsz)               \
    EACH(OP_BCF, op_bcf) EACH(OP_BSF, op_bsf) EACH(OP_BTFSC, op_btfsc) EACH(OP_BTFSS, op_btfss)
#define INDIRECT(operation, link) \
    static int32_t indirect_##link(LINK) { return follow_fsr(at, machine) ? link(ON) : stop(ON); }
#define ENTRIES(operation, link) [operation] = link, [KIND_INDIRECT + operation] = indirect_##link,

WITH_OPERANDS(INDIRECT)

/* Calls and computed jumps. Each stops in front of anything that would be a finding. */

static inline Shortcut *landing(Machine *machine, unsigned address) {
    bool usable = address < ROM_WORDS && BURST->shortcuts[address].programmed;
    return usable ? &BURST->shortcuts[address] : 0;
}

static int32_t op_call(LINK) {
    if (CHIP->depth >= STACK_LEVELS) return stop(ON);
    chip_push(CHIP, address_of(at, machine) + 1);
    return leap(ON, at->jump);
}

static int32_t op_return(LINK) {
    Shortcut *next = landing(machine, chip_top(CHIP));
    if (!next || !CHIP->depth) return stop(ON);
    chip_pop(CHIP);
    W = F;
    return leap(ON, next);
}

static int32_t op_retfie(LINK) {
    Shortcut *next = landing(machine, chip_top(CHIP) & PC_MASK);
    if (!next || !CHIP->depth || chip_flag_pending(CHIP)) return stop(ON);
    if (machine->auditing && context_lost(machine, W)) return stop(ON);
    chip_pop(CHIP);
    CHIP->file[INTCON] |= GIE;
    return leap(ON, next);
}

static int32_t set_pcl(LINK) {
    Shortcut *next = landing(machine, (unsigned)CHIP->file[PCLATH] << 8 | W);
    return next ? leap(ON, next) : stop(ON);
}

static int32_t add_pcl(LINK) {
    unsigned pc = address_of(at, machine) + 1;
    Shortcut *next = landing(machine, pc + W);
    if (!next || (pc + W) >> 8 != CHIP->file[PCLATH]) return stop(ON);
    CHIP->file[STATUS] = (uint8_t)(status = alu_add((uint8_t)pc, W, status).status);
    return leap(ON, next);
}

#include "burst_loops.inc"
#include "burst_overflow.inc"
#include "burst_registers.inc"

static inline Link *link_for(unsigned kind) {
    static Link *const links[KINDS] = {
        WITH_OPERANDS(ENTRIES)
        [OP_NOP] = op_nop,
        [OP_GOTO] = op_goto,
        [OP_CALL] = op_call,
        [OP_RETURN] = op_return,
        [OP_RETFIE] = op_retfie,
        [OP_CLRWDT] = op_clrwdt,
        [KIND_SLOW] = stop,
        [KIND_STATUS_BIT] = status_bit,
        [KIND_SET_STATUS] = set_status,
        [KIND_SET_PCLATH] = set_pclath,
        [KIND_SET_PCL] = set_pcl,
        [KIND_ADD_PCL] = add_pcl,
        [KIND_READ_PORT] = read_port,
        [KIND_WRITE_PORT] = write_port,
        [KIND_READ_TMR0] = read_tmr0,
        [KIND_WRITE_INTCON] = write_intcon,
        [KIND_COUNT_LOOP] = count_loop,
        [KIND_JUMP_BACK] = jump_back};
    return links[kind];
}

void burst_link(Shortcut *shortcut) { shortcut->link = (void (*)(void))link_for(shortcut->kind); }

bool burst_run(Machine *machine, uint64_t quiet_cycles) {
    unsigned stall_cycles = CHIP->stall_cycles; /* of a branch or an interrupt before the burst */
    if (quiet_cycles <= MARGIN_CYCLES + stall_cycles) return false;
    if (CHIP->file[PCLATH] > LAST_PAGE) return false;
    uint64_t start = machine->state.cycles, now = start + stall_cycles;
    BURST->pause_at = chip_t0if_at(CHIP, start);
    if (BURST->pause_at <= now) return false;
    machine->profile[machine->last_pc].cycles += stall_cycles * machine->profiling;
    CHIP->stall_cycles = 0;
    BURST->limit = start + sooner(quiet_cycles, LONGEST_BURST_CYCLES) - MARGIN_CYCLES;
    BURST->cleared_at = BURST->tmr0_counts_from = NEVER;
    while ((now = run_chains(machine, now)) >= BURST->pause_at) now = overflow(machine, now);
    catch_up(machine, now);
    return now != start;
}

#undef F
#undef W
