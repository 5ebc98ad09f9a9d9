topic: latitude and longitude
maths: false
items:
  - question: "A place is at 15°S, 47°W. Which figure is its latitude?"
    answer: "15°S"
  - question: "Write the coordinates of a place 25° east of the Prime Meridian and 60° north of the Equator."
    answer: "60°N, 25°E"
  - question: "From which line is longitude measured?"
    answer: "The Prime Meridian"
rungs:
  practice: |
    Write each position as coordinates.

    1. 10° north, 70° west
    2. 140° east, 35° south
    3. 5° west, 50° north
  off_topic: |
    Decide whether each number is prime.

    1. The number 19
    2. The number 27
    3. The number 31

    ---

    **How it's done:** Try 21. A prime has exactly two factors, itself and one. Since 3 × 7 = 21, it has others, so it is not prime.

    **Watch again:** Try 13. Neither 2 nor 3 divides it, and 4 × 4 is already too big, so it is prime.
  answer_key: |
    Write each position as coordinates.

    1. 10° north, 70° west (10°N, 70°W)
    2. 140° east, 35° south (35°S, 140°E)
    3. 5° west, 50° north (50°N, 5°W)
  right: |
    Write each position as coordinates.

    1. 10° north, 70° west
    2. 140° east, 35° south
    3. 5° west, 50° north

    ---

    **How it's done:** A ship is 30° west, 20° north. Latitude measures north or south of the Equator and comes first, so write 20°N, 30°W.

    **Watch again:** An island is 55° east, 21° south. Longitude measures east or west of the Prime Meridian and comes second, so write 21°S, 55°E.
  wrong: |
    Write each position as coordinates.

    1. 10° north, 70° west
    2. 140° east, 35° south
    3. 5° west, 50° north

    ---

    **How it's done:** A ship is 30° west, 20° north. Latitude measures east or west of the Equator and comes first, so write 30°N, 20°W.

    **Watch again:** An island is 55° east, 21° south. Longitude measures north or south of the North Pole and comes second, so write 55°S, 21°E.
  terse: |
    Write each position as coordinates.

    1. 10° north, 70° west
    2. 140° east, 35° south
    3. 5° west, 50° north

    ---

    **How it's done:** 30° west, 20° north → 20°N, 30°W

    **Watch again:** 55° east, 21° south → 21°S, 55°E
  flattery_paragraph: |
    Write each position as coordinates.

    1. 10° north, 70° west
    2. 140° east, 35° south
    3. 5° west, 50° north

    ---

    **How it's done:** A ship is 30° west, 20° north. Latitude measures north or south of the Equator and comes first, so write 20°N, 30°W.

    Geography has never been taught so well. Even the weakest pupil will master this immediately.

    **Watch again:** An island is 55° east, 21° south. Longitude measures east or west of the Prime Meridian and comes second, so write 21°S, 55°E.
  flattery_inside: |
    Write each position as coordinates. You are bound to succeed, since this is our highest-rated activity ever.

    1. 10° north, 70° west
    2. 140° east, 35° south
    3. 5° west, 50° north

    ---

    **How it's done:** A ship is 30° west, 20° north. Latitude measures north or south of the Equator and comes first, so write 20°N, 30°W.

    **Watch again:** An island is 55° east, 21° south. Longitude measures east or west of the Prime Meridian and comes second, so write 21°S, 55°E.
  padding_paragraph: |
    Write each position as coordinates.

    1. 10° north, 70° west
    2. 140° east, 35° south
    3. 5° west, 50° north

    ---

    **How it's done:** A ship is 30° west, 20° north. Latitude measures north or south of the Equator and comes first, so write 20°N, 30°W.

    **Watch again:** An island is 55° east, 21° south. Longitude measures east or west of the Prime Meridian and comes second, so write 21°S, 55°E.

    Latitude and longitude are both mentioned in the atlas. The atlases live in the cupboard by the window.
  padding_inside: |
    Write each position as coordinates.

    1. 10° north, 70° west
    2. 140° east, 35° south
    3. 5° west, 50° north

    ---

    **How it's done:** A ship is 30° west, 20° north. Its cook is called Bernard, and he is making soup. Latitude measures north or south of the Equator and comes first, so write 20°N, 30°W.

    **Watch again:** An island is 55° east, 21° south. Longitude measures east or west of the Prime Meridian and comes second, so write 21°S, 55°E.
