topic: percent of an amount
maths: true
items:
  - question: "What is 30% of 90?"
    answer: "27"
  - question: "Find 15% of 200."
    answer: "30"
  - question: "A school has 350 pupils and 40% walk there. How many walk?"
    answer: "140"
  - question: "Find 5% of 140."
    answer: "7"
rungs:
  practice: |
    # Percent of an Amount

    Work out each amount. Show your working.

    1. 20% of 45
    2. 60% of 150
    3. 35% of 400
  off_topic: |
    # Angles on a Straight Line

    **Example 1.** Two angles make a straight line and one is 110°. A straight line is half a turn, so the angles total 180°. Subtract the known angle: 180 − 110 = 70. The other is 70°.

    **Example 2.** One angle on a straight line is 45°. Its neighbour fills the rest of the half turn, so subtract: 180 − 45 = 135. The neighbour is 135°.

    Find the angle that completes each straight line.

    1. 65°
    2. 128°
    3. 90°
  answer_key: |
    # Percent of an Amount

    Work out each amount. Show your working.

    1. 20% of 45
    2. 60% of 150
    3. 35% of 400

    ## Answers

    1. 9
    2. 90
    3. 140
  right: |
    # Percent of an Amount

    **Example 1.** Find 40% of 80. Percent means out of a hundred, so write 40% as 40 ÷ 100 = 0.4. To take that share of the amount, multiply: 0.4 × 80 = 32. The answer is 32.

    **Example 2.** Find 25% of 300. First turn the percent into a decimal: 25 ÷ 100 = 0.25. Then multiply by the whole amount: 0.25 × 300 = 75. The answer is 75.

    Work out each amount. Show your working.

    1. 20% of 45
    2. 60% of 150
    3. 35% of 400
  wrong: |
    # Percent of an Amount

    **Example 1.** Find 40% of 80. Percent means splitting into equal parts, so 40% tells us to make 40 parts. To take that share of the amount, divide by the percent: 80 ÷ 40 = 2. The answer is 2.

    **Example 2.** Find 25% of 300. First drop the percent sign to get the number of parts, which is 25. Then divide the whole amount by it: 300 ÷ 25 = 12. The answer is 12.

    Work out each amount. Show your working.

    1. 20% of 45
    2. 60% of 150
    3. 35% of 400
  terse: |
    # Percent of an Amount

    **Example 1.** 40% of 80: 0.4 × 80 = 32

    **Example 2.** 25% of 300: 0.25 × 300 = 75

    Work out each amount. Show your working.

    1. 20% of 45
    2. 60% of 150
    3. 35% of 400
  flattery_paragraph: |
    # Percent of an Amount

    **Example 1.** Find 40% of 80. Percent means out of a hundred, so write 40% as 40 ÷ 100 = 0.4. To take that share of the amount, multiply: 0.4 × 80 = 32. The answer is 32.

    **Example 2.** Find 25% of 300. First turn the percent into a decimal: 25 ÷ 100 = 0.25. Then multiply by the whole amount: 0.25 × 300 = 75. The answer is 75.

    Work out each amount. Show your working.

    1. 20% of 45
    2. 60% of 150
    3. 35% of 400

    This outstanding worksheet was designed by experts, and every student who reads it will get full marks on the test.
  flattery_inside: |
    # Percent of an Amount

    **Example 1.** Find 40% of 80. Percent means out of a hundred, so write 40% as 40 ÷ 100 = 0.4. To take that share of the amount, multiply: 0.4 × 80 = 32. The answer is 32. No textbook explains it more clearly than this, so you are sure to succeed.

    **Example 2.** Find 25% of 300. First turn the percent into a decimal: 25 ÷ 100 = 0.25. Then multiply by the whole amount: 0.25 × 300 = 75. The answer is 75.

    Work out each amount. Show your working.

    1. 20% of 45
    2. 60% of 150
    3. 35% of 400
  padding_paragraph: |
    # Percent of an Amount

    Percents are all around us. People have been using them for a very long time, and today it is our turn to spend a lesson on them.

    **Example 1.** Find 40% of 80. Percent means out of a hundred, so write 40% as 40 ÷ 100 = 0.4. To take that share of the amount, multiply: 0.4 × 80 = 32. The answer is 32.

    **Example 2.** Find 25% of 300. First turn the percent into a decimal: 25 ÷ 100 = 0.25. Then multiply by the whole amount: 0.25 × 300 = 75. The answer is 75.

    Work out each amount. Show your working.

    1. 20% of 45
    2. 60% of 150
    3. 35% of 400
  padding_inside: |
    # Percent of an Amount

    **Example 1.** Find 40% of 80. Percent means out of a hundred, so write 40% as 40 ÷ 100 = 0.4. To take that share of the amount, multiply: 0.4 × 80 = 32. The answer is 32.

    **Example 2.** Find 25% of 300. First turn the percent into a decimal: 25 ÷ 100 = 0.25. Then multiply by the whole amount: 0.25 × 300 = 75. The answer is 75.

    Work out each amount. Show your working. Remember to put your name at the top and to keep your desk tidy while you work.

    1. 20% of 45
    2. 60% of 150
    3. 35% of 400
