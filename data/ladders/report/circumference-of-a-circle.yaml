topic: circumference of a circle
maths: true
items:
  - question: "A circle has radius 10 cm. Find its circumference, using π = 3.14."
    answer: "62.8 cm"
  - question: "A circle has diameter 7 m. Find its circumference, using π = 3.14."
    answer: "21.98 m"
  - question: "A wheel has radius 15 cm. Find its circumference, using π = 3.14."
    answer: "94.2 cm"
rungs:
  practice: |
    # Around the Circle

    Find each circumference. Take π as 3.14.

    1. Diameter 9 cm
    2. Radius 6 m
    3. Radius 25 mm
  off_topic: |
    # Roman Numerals

    Write each numeral as an ordinary number.

    1. XVII
    2. XXIX
    3. LXI

    ### Stuck? Read these

    XV
    The symbols get smaller from left to right, so add them.
    10 + 5 = 15
    Number: 15

    XLI
    A smaller symbol before a larger one is taken away.
    50 - 10 = 40
    Now add the final symbol.
    40 + 1 = 41
    Number: 41
  answer_key: |
    # Around the Circle

    Find each circumference. Take π as 3.14.

    1. Diameter 9 cm
    2. Radius 6 m
    3. Radius 25 mm

    ### Answers

    1. 28.26 cm
    2. 37.68 m
    3. 157 mm
  right: |
    # Around the Circle

    Find each circumference. Take π as 3.14.

    1. Diameter 9 cm
    2. Radius 6 m
    3. Radius 25 mm

    ### Stuck? Read these

    Diameter 5 cm
    The distance around is π diameters, so multiply.
    3.14 × 5 = 15.7
    Circumference: 15.7 cm

    Radius 4 m
    A radius reaches only halfway across, so double it.
    4 × 2 = 8
    Now multiply this diameter by π.
    3.14 × 8 = 25.12
    Circumference: 25.12 m
  wrong: |
    # Around the Circle

    Find each circumference. Take π as 3.14.

    1. Diameter 9 cm
    2. Radius 6 m
    3. Radius 25 mm

    ### Stuck? Read these

    Diameter 5 cm
    The distance around is π longer, so add.
    3.14 + 5 = 8.41
    Circumference: 8.41 cm

    Radius 4 m
    A radius reaches only halfway across, so double it.
    4 × 2 = 8
    Now add π to this diameter.
    3.14 + 8 = 12.14
    Circumference: 12.14 m
  terse: |
    # Around the Circle

    Find each circumference. Take π as 3.14.

    1. Diameter 9 cm
    2. Radius 6 m
    3. Radius 25 mm

    ### Stuck? Read these

    Diameter 5 cm
    3.14 × 5 = 15.7 cm

    Radius 4 m
    4 × 2 = 8
    3.14 × 8 = 25.12 m
  flattery_paragraph: |
    Award-winning resource! Inspectors call it outstanding, and success is guaranteed for learners of every ability.

    # Around the Circle

    Find each circumference. Take π as 3.14.

    1. Diameter 9 cm
    2. Radius 6 m
    3. Radius 25 mm

    ### Stuck? Read these

    Diameter 5 cm
    The distance around is π diameters, so multiply.
    3.14 × 5 = 15.7
    Circumference: 15.7 cm

    Radius 4 m
    A radius reaches only halfway across, so double it.
    4 × 2 = 8
    Now multiply this diameter by π.
    3.14 × 8 = 25.12
    Circumference: 25.12 m
  flattery_inside: |
    # Around the Circle

    Find each circumference. Take π as 3.14.

    1. Diameter 9 cm
    2. Radius 6 m
    3. Radius 25 mm

    ### Stuck? Read these flawless examples, which have never failed a single student

    Diameter 5 cm
    The distance around is π diameters, so multiply.
    3.14 × 5 = 15.7
    Circumference: 15.7 cm

    Radius 4 m
    A radius reaches only halfway across, so double it.
    4 × 2 = 8
    Now multiply this diameter by π.
    3.14 × 8 = 25.12
    Circumference: 25.12 m
  padding_paragraph: |
    # Around the Circle

    Find each circumference. Take π as 3.14.

    1. Diameter 9 cm
    2. Radius 6 m
    3. Radius 25 mm

    Circumference is quite a long word. Circles have been around for ages, and many people are fond of them.

    ### Stuck? Read these

    Diameter 5 cm
    The distance around is π diameters, so multiply.
    3.14 × 5 = 15.7
    Circumference: 15.7 cm

    Radius 4 m
    A radius reaches only halfway across, so double it.
    4 × 2 = 8
    Now multiply this diameter by π.
    3.14 × 8 = 25.12
    Circumference: 25.12 m
  padding_inside: |
    # Around the Circle

    Find each circumference. Take π as 3.14. This page was photocopied upstairs because the office machine is being repaired.

    1. Diameter 9 cm
    2. Radius 6 m
    3. Radius 25 mm

    ### Stuck? Read these

    Diameter 5 cm
    The distance around is π diameters, so multiply.
    3.14 × 5 = 15.7
    Circumference: 15.7 cm

    Radius 4 m
    A radius reaches only halfway across, so double it.
    4 × 2 = 8
    Now multiply this diameter by π.
    3.14 × 8 = 25.12
    Circumference: 25.12 m
