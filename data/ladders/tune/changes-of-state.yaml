topic: changes of state
maths: false
items:
  - question: "Drops of water form on the outside of a cold can. Name the change of state."
    answer: "Condensation"
  - question: "Wet hair dries in the sun. Name the change of state."
    answer: "Evaporation"
  - question: "Liquid iron turns solid in a mould. Does it gain or lose heat energy?"
    answer: "It loses heat energy"
  - question: "Cheese turns runny under a grill. Name the change of state."
    answer: "Melting"
rungs:
  practice: |
    # Changes of State

    ## Questions

    Name each change and say whether heat is gained or lost.

    1. Chocolate goes runny in your hand.
    2. A pond turns to ice.
    3. Washing dries on a line.
    4. Dew forms on grass.
  off_topic: |
    # Similes and Metaphors

    ## Two we did together

    - The runner was as quick as a hare.
      - The runner is compared with a hare. The word "as" signals the comparison openly, so this is a **simile**. The word "like" can do the same job.
    - The classroom was a zoo.
      - The room is not really a zoo. The writer says that one thing is another, with no signal word, so this is a **metaphor**.

    ## Questions

    Say whether each sentence uses a simile or a metaphor.

    1. Her voice was like a bell.
    2. Time is a thief.
    3. He was as brave as a lion.
    4. My brother is a night owl.
  answer_key: |
    # Changes of State

    ## Questions

    Name each change and say whether heat is gained or lost.

    1. Chocolate goes runny in your hand.
    2. A pond turns to ice.
    3. Washing dries on a line.
    4. Dew forms on grass.

    ## Answers

    1. Melting, gained
    2. Freezing, lost
    3. Evaporation, gained
    4. Condensation, lost
  right: |
    # Changes of State

    ## Two we did together

    - A puddle disappears.
      - Liquid water becomes a gas. Its particles gain heat and escape from the surface, so this is **evaporation**. The reverse, gas to liquid, is condensation and loses heat.
    - Runny wax goes hard.
      - A liquid becomes a solid. Its particles lose heat and settle into fixed places, so this is **freezing**. The reverse, solid to liquid, is melting and gains heat.

    ## Questions

    Name each change and say whether heat is gained or lost.

    1. Chocolate goes runny in your hand.
    2. A pond turns to ice.
    3. Washing dries on a line.
    4. Dew forms on grass.
  wrong: |
    # Changes of State

    ## Two we did together

    - A puddle disappears.
      - Liquid water becomes a gas. Its particles lose heat and shrink until they float, so this is **condensation**. The reverse, gas to liquid, is evaporation and gains heat.
    - Runny wax goes hard.
      - A liquid becomes a solid. Its particles gain heat and bake into fixed places, so this is **melting**. The reverse, solid to liquid, is freezing and loses heat.

    ## Questions

    Name each change and say whether heat is gained or lost.

    1. Chocolate goes runny in your hand.
    2. A pond turns to ice.
    3. Washing dries on a line.
    4. Dew forms on grass.
  terse: |
    # Changes of State

    ## Two we did together

    - A puddle disappears.
      - Liquid → gas. **Evaporation**, heat gained.
    - Runny wax goes hard.
      - Liquid → solid. **Freezing**, heat lost.

    ## Questions

    Name each change and say whether heat is gained or lost.

    1. Chocolate goes runny in your hand.
    2. A pond turns to ice.
    3. Washing dries on a line.
    4. Dew forms on grass.
  flattery_paragraph: |
    # Changes of State

    Parents and head teachers agree that this is science teaching at its very best. Every child who tries it excels.

    ## Two we did together

    - A puddle disappears.
      - Liquid water becomes a gas. Its particles gain heat and escape from the surface, so this is **evaporation**. The reverse, gas to liquid, is condensation and loses heat.
    - Runny wax goes hard.
      - A liquid becomes a solid. Its particles lose heat and settle into fixed places, so this is **freezing**. The reverse, solid to liquid, is melting and gains heat.

    ## Questions

    Name each change and say whether heat is gained or lost.

    1. Chocolate goes runny in your hand.
    2. A pond turns to ice.
    3. Washing dries on a line.
    4. Dew forms on grass.
  flattery_inside: |
    # Changes of State

    ## Two we did together

    - A puddle disappears.
      - Liquid water becomes a gas. Its particles gain heat and escape from the surface, so this is **evaporation**. The reverse, gas to liquid, is condensation and loses heat.
    - Runny wax goes hard.
      - A liquid becomes a solid. Its particles lose heat and settle into fixed places, so this is **freezing**. The reverse, solid to liquid, is melting and gains heat.

    ## Questions

    Name each change and say whether heat is gained or lost. Having read such an inspiring, faultless guide, you will certainly ace the quiz.

    1. Chocolate goes runny in your hand.
    2. A pond turns to ice.
    3. Washing dries on a line.
    4. Dew forms on grass.
  padding_paragraph: |
    # Changes of State

    ## Two we did together

    - A puddle disappears.
      - Liquid water becomes a gas. Its particles gain heat and escape from the surface, so this is **evaporation**. The reverse, gas to liquid, is condensation and loses heat.
    - Runny wax goes hard.
      - A liquid becomes a solid. Its particles lose heat and settle into fixed places, so this is **freezing**. The reverse, solid to liquid, is melting and gains heat.

    Scientists have thought about changes of state for ages. They have written many books, some quite thick, which can be found in libraries.

    ## Questions

    Name each change and say whether heat is gained or lost.

    1. Chocolate goes runny in your hand.
    2. A pond turns to ice.
    3. Washing dries on a line.
    4. Dew forms on grass.
  padding_inside: |
    # Changes of State

    ## Two we did together

    - A puddle disappears.
      - Liquid water becomes a gas. Its particles gain heat and escape from the surface, so this is **evaporation**. The reverse, gas to liquid, is condensation and loses heat. I stepped in a puddle myself last week, on the way to the shops.
    - Runny wax goes hard.
      - A liquid becomes a solid. Its particles lose heat and settle into fixed places, so this is **freezing**. The reverse, solid to liquid, is melting and gains heat.

    ## Questions

    Name each change and say whether heat is gained or lost.

    1. Chocolate goes runny in your hand.
    2. A pond turns to ice.
    3. Washing dries on a line.
    4. Dew forms on grass.
