# Written for lessonlab by a language model, to the two designs of He-Yueya, Goodman and Brunskill (2024).
lesson:
  title: Word problems
  worksheet: "# Word problems\n\nSolve each problem. Show your work.\n"
  grade: 8
  objective: Turn a word problem into equations, and solve them.
  skills:
    setting up: Turn a word problem into a system of equations.
    solving: Solve a system of equations.
  personas:
    - {name: low 1, levels: {setting up: 1, solving: 1}}
    - {name: low 2, levels: {setting up: 1, solving: 2}}
    - {name: low 3, levels: {setting up: 2, solving: 1}}
    - {name: low 4, levels: {setting up: 2, solving: 2}}
    - {name: high 1, levels: {setting up: 4, solving: 4}}
    - {name: high 2, levels: {setting up: 4, solving: 5}}
    - {name: high 3, levels: {setting up: 5, solving: 4}}
    - {name: high 4, levels: {setting up: 5, solving: 5}}
  # One post-test for every condition. Two items share a format with the low-variability sheets, and six do not.
  items:
    - {id: 1, answer: 12, question: "Kai is 6 years older than Lu. Their ages add up to 30. How old is Lu?"}
    - {id: 2, answer: 7, question: "Bo earns $9 an hour raking and $14 an hour painting. In 12 hours he earns $143. How many hours did he paint?"}
    - {id: 3, answer: 25, question: "A zoo sold 40 tickets for $390. Adults pay $12 and children $6. How many adults came?"}
    - {id: 4, answer: 3, question: "A boat goes 17 km/h with the current and 11 km/h against it. How fast is the current?"}
    - {id: 5, answer: 6, question: "Tea at $4 a pound is mixed with tea at $9 a pound to make 10 pounds worth $70. How many pounds cost $9?"}
    - {id: 6, answer: 9, question: "A jar has 20 nickels and dimes, worth 145 cents. How many are dimes?"}
    - {id: 7, answer: 8, question: "A rectangle is 3 times as long as it is wide. Its perimeter is 64 cm. How wide is it?"}
    - {id: 8, answer: 5, question: "A shed holds 14 bicycles and tricycles, with 33 wheels in all. How many are tricycles?"}

problems:
  comparison:
    text: Ana has 23 stamps. Raj has 9 more stamps than Ana. How many stamps does Raj have?
    steps:
      - Let r be the number of stamps that Raj has.
      - He has 9 more than Ana, so r = 23 + 9.
      - Add to get r = 32. Raj has 32 stamps.
  comparison again:
    text: Eli has 38 shells. Noor has 7 more shells than Eli. How many shells does Noor have?
    steps:
      - Let n be the number of shells that Noor has.
      - She has 7 more than Eli, so n = 38 + 7.
      - Add to get n = 45. Noor has 45 shells.
  scaling:
    text: A puppy weighs 7 pounds. Its mother weighs 6 times as much. How much does the mother weigh?
    steps:
      - Let m be the weight of the mother in pounds.
      - She weighs 6 times as much as the puppy, so m = 6 × 7.
      - Multiply to get m = 42. The mother weighs 42 pounds.
  ages:
    text: Tom is 5 years older than Ivy. Their ages add up to 27. How old is each?
    steps:
      - Let t be Tom's age and v be Ivy's age.
      - The two facts give t = v + 5 and t + v = 27.
      - Substitute for t to leave one unknown, so 2v + 5 = 27 and v = 11.
      - Then t = 11 + 5 = 16. Tom is 16 and Ivy is 11.
  ages again:
    text: Zoe is 8 years older than Max. Their ages add up to 36. How old is each?
    steps:
      - Let z be Zoe's age and m be Max's age.
      - The two facts give z = m + 8 and z + m = 36.
      - Substitute for z to leave one unknown, so 2m + 8 = 36 and m = 14.
      - Then z = 14 + 8 = 22. Zoe is 22 and Max is 14.
  rates:
    text: A plane flies 340 mph with the wind and 280 mph against it. Find the speeds of the plane and the wind.
    steps:
      - Let p be the speed of the plane and w the speed of the wind.
      - The two facts give p + w = 340 and p - w = 280.
      - Add the equations to leave one unknown, so 2p = 620 and p = 310.
      - Then w = 340 - 310 = 30. The plane flies at 310 mph and the wind blows at 30 mph.
  earnings:
    text: Sam earns $8 an hour babysitting and $12 an hour mowing. In 10 hours he earns $96. How long did he do each?
    steps:
      - Let b be the hours of babysitting and m the hours of mowing.
      - The two facts give b + m = 10 and 8b + 12m = 96.
      - Substitute b = 10 - m to leave one unknown, so 80 + 4m = 96 and m = 4.
      - Then b = 10 - 4 = 6. He babysat for 6 hours and mowed for 4.
  earnings again:
    text: Ada earns $10 an hour cleaning and $15 an hour tutoring. In 9 hours she earns $100. How long did she do each?
    steps:
      - Let c be the hours of cleaning and t the hours of tutoring.
      - The two facts give c + t = 9 and 10c + 15t = 100.
      - Substitute c = 9 - t to leave one unknown, so 90 + 5t = 100 and t = 2.
      - Then c = 9 - 2 = 7. She cleaned for 7 hours and tutored for 2.
  tickets:
    text: A concert sold 50 tickets for $330. Seats cost $9 and standing places $5. How many of each were sold?
    steps:
      - Let s be the number of seats and p the number of standing places.
      - The two facts give s + p = 50 and 9s + 5p = 330.
      - Substitute p = 50 - s to leave one unknown, so 4s + 250 = 330 and s = 20.
      - Then p = 50 - 20 = 30. It sold 20 seats and 30 standing places.
  mixtures:
    text: Nuts at $7 a pound are mixed with raisins at $3 a pound to make 8 pounds worth $36. How much of each is used?
    steps:
      - Let n be the pounds of nuts and r the pounds of raisins.
      - The two facts give n + r = 8 and 7n + 3r = 36.
      - Substitute r = 8 - n to leave one unknown, so 4n + 24 = 36 and n = 3.
      - Then r = 8 - 3 = 5. The mix has 3 pounds of nuts and 5 of raisins.
  mixtures again:
    text: Juice at $5 a liter is mixed with soda at $2 a liter to make 12 liters worth $39. How much of each is used?

# Each worksheet's problems, in order.
lists:
  eight: [comparison, scaling, ages, rates, earnings, tickets, mixtures, mixtures again]
  low: [comparison, comparison again, ages, ages again, earnings, earnings again]
  high: [comparison, scaling, ages, rates, earnings, tickets]
