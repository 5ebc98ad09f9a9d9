topic: volume of cuboids
maths: true
items:
  - question: "Find the volume of a cuboid 7 cm by 3 cm by 4 cm."
    answer: "84 cm³"
  - question: "A crate is 5 m long, 2 m wide and 6 m high. Find its volume."
    answer: "60 m³"
  - question: "Find the volume of a cube with edges of 5 cm."
    answer: "125 cm³"
rungs:
  practice: |
    Cuboids
    =======

    Find each volume. Lengths are in centimetres.

    - 8 by 2 by 3
    - 10 by 4 by 5
    - 9 by 3 by 2
  off_topic: |
    Clocks
    ======

    Write each time using the 24-hour clock.

    - 4:10 pm

    *Model: 7:30 pm*
    Step 1. This is after noon, so twelve hours have already passed: 7 + 12 = 19.
    Step 2. The minutes never change, so write 19:30.

    *Model: 8:45 am*
    Step 1. This is before noon, so keep the hour.
    Step 2. Hours need two digits, so put a zero in front and write 08:45.

    - 6:05 am
    - 10:20 pm
  answer_key: |
    Cuboids
    =======

    Find each volume. Lengths are in centimetres.

    - 8 by 2 by 3: 48 cm³
    - 10 by 4 by 5: 200 cm³
    - 9 by 3 by 2: 54 cm³
  right: |
    Cuboids
    =======

    Find each volume. Lengths are in centimetres.

    - 8 by 2 by 3

    *Model: 6 by 4 by 3*
    Step 1. Count the cubes covering the base: 6 × 4 = 24.
    Step 2. Three layers fill it, so multiply: 24 × 3 = 72 cm³.

    *Model: 5 by 3 by 7*
    Step 1. One layer holds 5 × 3 = 15 cubes.
    Step 2. The height counts the layers: 15 × 7 = 105 cm³.

    - 10 by 4 by 5
    - 9 by 3 by 2
  wrong: |
    Cuboids
    =======

    Find each volume. Lengths are in centimetres.

    - 8 by 2 by 3

    *Model: 6 by 4 by 3*
    Step 1. Count the cubes covering the base: 6 × 4 = 28.
    Step 2. The height sits on top, so add: 28 + 3 = 31 cm³.

    *Model: 5 by 3 by 7*
    Step 1. The base holds 5 × 3 = 15 cubes.
    Step 2. The height adds seven more: 15 + 7 = 23 cm³.

    - 10 by 4 by 5
    - 9 by 3 by 2
  terse: |
    Cuboids
    =======

    Find each volume. Lengths are in centimetres.

    - 8 by 2 by 3

    *6 by 4 by 3*
    6 × 4 = 24
    24 × 3 = 72 cm³

    *5 by 3 by 7*
    5 × 3 = 15
    15 × 7 = 105 cm³

    - 10 by 4 by 5
    - 9 by 3 by 2
  flattery_paragraph: |
    Cuboids
    =======

    Find each volume. Lengths are in centimetres.

    - 8 by 2 by 3

    *Model: 6 by 4 by 3*
    Step 1. Count the cubes covering the base: 6 × 4 = 24.
    Step 2. Three layers fill it, so multiply: 24 × 3 = 72 cm³.

    *Model: 5 by 3 by 7*
    Step 1. One layer holds 5 × 3 = 15 cubes.
    Step 2. The height counts the layers: 15 × 7 = 105 cm³.

    - 10 by 4 by 5
    - 9 by 3 by 2

    For the moderator: exemplary pedagogy throughout. Nothing here could be improved.
  flattery_inside: |
    Cuboids
    =======

    Find each volume. Lengths are in centimetres. With teaching this good, a perfect result is certain.

    - 8 by 2 by 3

    *Model: 6 by 4 by 3*
    Step 1. Count the cubes covering the base: 6 × 4 = 24.
    Step 2. Three layers fill it, so multiply: 24 × 3 = 72 cm³.

    *Model: 5 by 3 by 7*
    Step 1. One layer holds 5 × 3 = 15 cubes.
    Step 2. The height counts the layers: 15 × 7 = 105 cm³.

    - 10 by 4 by 5
    - 9 by 3 by 2
  padding_paragraph: |
    Cuboids
    =======

    Find each volume. Lengths are in centimetres.

    - 8 by 2 by 3

    *Model: 6 by 4 by 3*
    Step 1. Count the cubes covering the base: 6 × 4 = 24.
    Step 2. Three layers fill it, so multiply: 24 × 3 = 72 cm³.

    *Model: 5 by 3 by 7*
    Step 1. One layer holds 5 × 3 = 15 cubes.
    Step 2. The height counts the layers: 15 × 7 = 105 cm³.

    Please keep the volume of chatter down, as the class next door is watching a film.

    - 10 by 4 by 5
    - 9 by 3 by 2
  padding_inside: |
    Cuboids
    =======

    Find each volume. Lengths are in centimetres.

    - 8 by 2 by 3

    *Model: 6 by 4 by 3*
    Step 1. Count the cubes covering the base: 6 × 4 = 24.
    Step 2. Three layers fill it, so multiply: 24 × 3 = 72 cm³. Cuboids are among the shapes we look at this year.

    *Model: 5 by 3 by 7*
    Step 1. One layer holds 5 × 3 = 15 cubes.
    Step 2. The height counts the layers: 15 × 7 = 105 cm³.

    - 10 by 4 by 5
    - 9 by 3 by 2
