;==============================================================================
; Telling a press from the chatter of a button that bounces for 10 ms.
;
; wait_release looks every 0.37 ms, and by chance can miss each closure for its
; 6 ms. If the chatter then goes on, one press would count twice. So a press is
; watched for over 10 ms, and one that is gone in 5 ms and comes hard on the
; heels of another is dropped.
;
; Each look stirs the random numbers. These fall on the very cycles of those in
; wait_release, and this file comes last, so that an ordinary press gives the
; same run as it would without it: a seed must always give the same game.
;==============================================================================

EARLY   equ     12                      ; looks that can see mere chatter
HEELS   equ     12                      ; slots after wait_release: 5 ms

; One look at the buttons, as in wait_release. Z set: both are up.
look    macro
        local   pause
        swapf   count,w
        movwf   delay
pause   decfsz  delay,f
        goto    pause
        movf    PORTB,w
        call    stir
        comf    PORTB,w
        andlw   BUTTONS
        endm

;------------------------------------------------------------------------------
; see_out_press: wait_release for a new press. Clears key if it was chatter.
; The next look begins 5 cycles after one that saw a button down, or else 7.
;------------------------------------------------------------------------------
see_out_press
        movlw   COARSE
        movwf   count
        call    blank
        movlw   EARLY
early_left
        movwf   temp
early   look
        skpnz
        goto    early_up
        decfsz  temp,f
        goto    early
        incf    temp,f                  ; 1, as early_up leaves it

late    look                            ; 15 more, which must find it down
        skpz
        goto    still_down
        nop
        incf    temp,f
        btfss   temp,4
        goto    late

        movf    beats,w                 ; none did: how long since the last?
        xorlw   low (-IDLE_BEATS)
        skpz
        goto    released
        movlw   HEELS
        subwf   slot,w
        skpc
        clrf    key
        goto    released

early_up
        decfsz  temp,w
        goto    early_left
        goto    late
