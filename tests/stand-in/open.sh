#!/bin/sh
# A student's answer to the open assignment under the basic rules. It asks its own questions,
# makes its own board, and prints in its own words. Usage: open.sh SEED-FILE [MISTAKE]
mistake=$2
read -r state < "$1"
echo $((state + 7919)) > "$1"

# Sets $drawn to a number below $1.
draw() {
    state=$(((state * 48271 + 11) % 2147483647))
    drawn=$((state / 64 % $1))
}

ask() {
    printf '%s ' "$1"
    read -r answer || exit 1
}

# Adds a link that goes down if $1 is -1, and up if it is 1. No two share an end.
add_link() {
    while :; do
        draw 68
        start=$((drawn + 17))
        draw 12
        end=$((start + $1 * (drawn + 3)))
        case $taken in *" $start "* | *" $end "*) continue ;; esac
        taken="$taken $start $end "
        eval "link$start=$end"
        return
    done
}

ask 'How many ladders do you want?' && ladders=$answer
ask 'How many people are playing?' && players=$answer
for seat in $(seq "$players"); do
    ask "Name of player $seat:" && eval "name$seat=\$answer square$seat=0"
done
ask 'Easy, medium or hard?'
ask 'Number of snakes:' && snakes=$answer
[ "$mistake" = asks-more ] && until [ "$answer" = cat ]; do ask 'What is your favourite animal?'; done

dice=$state
[ "$mistake" = one-board ] && state=5
[ "$mistake" = no-snakes ] && snakes=0
for _ in $(seq "$snakes"); do add_link -1; done
for _ in $(seq "$ladders"); do add_link 1; done
state=$dice

seat=1
while :; do
    eval "name=\$name$seat square=\$square$seat"
    ask "$name, press r to throw:"
    [ "$answer" = r ] || continue
    if [ "$mistake" = five-faces ]; then draw 5; else draw 6; fi
    face=$((drawn + 1))
    echo "Dice = $face"
    if [ $((square + face)) -le 100 ]; then
        square=$((square + face))
        eval "end=\$link$square"
        [ -n "$end" ] && echo "Whoosh, from $square to $end" && square=$end
    elif [ "$mistake" = bounces ]; then
        square=$((200 - square - face))
    fi
    echo "$name is now on $square"
    eval "square$seat=$square"
    [ "$square" = 100 ] && break
    seat=$((seat % players + 1))
done
ask "$name wins! Play again? (y/n)"
[ "$answer" = n ]
