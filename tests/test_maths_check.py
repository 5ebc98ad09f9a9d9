"""Each case is correct as written. `«a¦b»` marks a spot where `a` is right and `b` must raise an error."""

import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from lessonlab.evals.benchmarks import edumath
from lessonlab.lessons.maths import check, finish, same_answer

SPOT = re.compile("«(.*?)¦(.*?)»")

CLAIMS = r"""
7 × 8 = «56¦54»
7 x 8 = «56¦54» and 7*9 = «63¦64»
12 − 5 · 2 = «2¦14»
$\frac{1}{2} + \frac{1}{3} = \frac{«5¦2»}{6}$
\(\dfrac{3}{4} \div \dfrac{1}{2} = «1\tfrac{1}{2}¦\frac{3}{8}»\)
$$2^{3} \cdot 3 = «24¦18»$$
½ + ¼ = «¾¦⅓»
2½ × 2 = «5¦4½»
3² + 4² = «25¦49»
√49 = «7¦8» and $\sqrt{2} \approx «1.41¦1.51»$
(-3)(-4) = «12¦-12»
-3 - (-5) = «2¦-8»
|-7| + 2 = «9¦-5»
**15% of 80 = «12¦15»**
25% of $80 is $«20¦25».
3/8 = 0.375 = «37.5¦3.75»%
0.1 + 0.2 = «0.3¦0.03»
1,250 + 3,750 = «5,000¦4,000»
$4.50 × 3 = $«13.50¦12.50», so the change is $20 - $13.50 = $«6.50¦7.50».
The total is 3 + 4 = «7¦8» apples.
Twelve eggs cost $3, so each costs 3 ÷ 12 = «0.25¦0.4» dollars.
6 times 7 is «42¦48».
The sum of 8 and 7 is «15¦16».
The product of 6 and 9 is «54¦56».
Half of 18 is «9¦8».
Adding 5 and 7 gives «12¦13».
Then 9 × 6 gives «54¦56».
We know 8 × 7 is «56¦54».
2.5 × 10^3 = «2500¦250»
3 × 10⁻² = «0.03¦0.3»
6/8 = (6 ÷ 2)/(8 ÷ 2) = «3¦2»/4
6 ÷ 2 / 8 ÷ 2 = «3¦2»/4
1 x 2 / 6 x 2 = 2/«12¦6»
.14 + .92 = «1.06¦1.16»
12 : 18 = 2 : «3¦4»
The ratio 4:6 = «2:3¦3:2».
The ratio 10:15 simplifies to «2:3¦2:5».
2:3:4 = 4:6:«8¦9»
3/4 «>¦<» 2/3
0.45 «<¦>» 0.5
-5 «<¦>» -2
$\frac{1}{3} «\le¦\ge» \frac{1}{2}$
1/4 < «1/3¦2/3» < 1/2
7 «≠ 8¦≠ 7»
0.7 is «greater¦less» than 0.65.
Remember that 1/3 is «bigger¦smaller» than 1/4.
Notice how 5/8 is «greater¦less» than 1/2.
1 km «>¦<» 900 m
3 km = «3000¦300» m
2.5 kg = «2,500¦250» g
2 hours = «120¦200» minutes
1 hour = «60¦100» min
3 feet = «36¦30» inches
3 ft = «36¦30» in
5 m = «500¦50» cm
5m = «500¦50»cm
2 L = «2000¦200» mL
2 l = «2000¦200» ml
$1.5\,\text{km} = «1500¦150»\,\text{m}$
$250\ \mathrm{cm} = «2.5¦25»\ \mathrm{m}$
1 m² = «10,000¦100» cm²
72 km/h = «20¦25» m/s
90 minutes = 1 hour «30¦50» minutes
2 h 15 min = «135¦215» min
There are «100¦10» centimetres in a metre.
One kilogram is «1000¦100» grams.
So 4 quarts is «1¦2» gallon.
5 miles ≈ «8¦12» km
68 °F = «20¦25» °C
25 °C = «298¦289» K
100 °C = «212¦200» °F
2 hours, 15 minutes + 10 minutes = 2 hours and «25¦35» minutes
3:45 + 30 minutes = «4:15¦3:75»
2:30 p.m. + 45 min = «3:15¦3:05» p.m.
11:30 AM + 2 hours = 1:30 «PM¦AM»
10:00 a.m. + 2 hours = «12¦32»:00 p.m.
14:20 − 13:45 = «35¦75» minutes
From 9:15 to 11:00 is 1 hour «45¦85» minutes.
45 minutes after 2:30 is «3:15¦3:05».
The film starts at 6:40 pm and lasts 50 minutes, so it ends at «7:30¦7:20» pm.
10 ÷ 3 = «3.33¦3.43»
10 ÷ 3 ≈ «3.3¦4.3»
2/3 = «0.67¦0.76»
1/3 = «0.333¦0.444»...
1/3 = «33¦30»%
22 ÷ 7 is about «3.14¦4.14».
3.14 × 5² = «78.5¦31.4» cm²
π × 4² ≈ «50.27¦25.13»
49 × 21 ≈ 50 × 20 = «1000¦100»
3.456 rounded to the nearest tenth is «3.5¦3.4».
347 rounded to the nearest ten is «350¦340».
17 ÷ 5 = 3 R «2¦3»
17 ÷ 5 = «3¦4» r2
17 ÷ 5 = 3 remainder «2¦1»
$17 \div 5 = 3 \text{ R } «2¦4»$
23 ÷ 4 = 5 with «3¦2» left over
4 boxes × 6 pens = «24¦26» pens
120 km ÷ 2 h = «60¦50» km/h
Area = 5 cm × 3 cm = «15¦16» cm²
Speed = 100 m / 20 s = «5¦4» m/s
Distribute: 3(x + 2) = 3x + «6¦2»
Expand: (x + 1)(x + 2) = x² + «3¦2»x + 2
Simplify: 2x + 3x = «5¦6»x
If x = 3, then 2x + 1 = «7¦8».
If 2x = 10, then x = «5¦8».
2x + 3 = 11, so x = «4¦5».
2x + 3 = 11 → 2x = «8¦14» → x = 4
$3x - 5 = 10 \Rightarrow x = «5¦3»$
The solution of 5x - 2 = 13 is x = «3¦4».
x = «4¦5» is the solution of 2x + 3 = 11.
The solution to x + y = 10 and x - y = 2 is «(6, 4)¦(7, 3)».
«(6, 4)¦(7, 3)» is the solution of the system x + y = 10, x - y = 2.
The system y = 2x and x + y = 9 has the solution x = 3, y = «6¦5».
x² = 49, so x = «7¦6» or x = -7.
Solve -2x > 6. Divide both sides by -2: x «<¦>» -3.
A common mistake is 1/2 + 1/3 = 2/5. The correct sum is 1/2 + 1/3 = «5/6¦1/6».
Sam wrote 7 × 8 = 54, but 7 × 8 = «56¦58».
Avoid this mistake by checking: 6 × 7 = «42¦43».
The teacher says to add first: 3 + 4 = «7¦9».
What is 6 × 7? It is 6 × 7 = «42¦43».
Maya has 24 − 9 = «15¦16» stickers left, and Leo has 15 + 8 = «23¦22».
Example 2: 144 ÷ 12 = «12¦14»
Q3. 0.6 × 0.4 = «0.24¦2.4»
Tip: 50% = 1/2 and 20% = 1/«5¦4».
(a) 5/6 − 1/3 = «1/2¦4/3»; (b) 2/5 × 10 = «4¦5»
$\left(\frac{2}{3}\right)^2 = \frac{4}{«9¦3»}$
$12\% \times 50 = «6¦60»$
$\$5 + \$7 = \$«12¦13»$
\[ 1{,}200 \div 4 = \boxed{«300¦30»} \]
$-2^2 = «-4¦4»$
`5 * (2 + 3) = «25¦13»`
£3.20 + £1.90 = £«5.10¦4.10»
1 000 + 2 500 = «3 500¦3 000»
The mean is (4 + 6 + 8) ÷ 3 = «6¦9».
Angles: 180° − 65° − 45° = «70¦80»°
3 + 4 = 7 «and 7 ¦»× 2 = 14
2 + 1 = 3 and 1/2 + 1 = «1.5¦2»
Since 9 «>¦<» 4, the first is larger.
2/3 «>¦<» 3/5 because 10/15 > 9/15.
-3 ≥ «-7¦-1»
45% «<¦>» 1/2
Half an hour = «30¦50» minutes
1.5 hours = «90¦150» minutes
3/4 hour = «45¦75» minutes
500 g = «0.5¦5» kg
2 lb = «32¦24» oz
1 yard equals «3¦4» feet.
Convert: 4.2 km = «4200¦420» m
3 days is «72¦62» hours.
8:50 am + 25 min = «9:15¦8:15» am
5:10 pm − 40 minutes = «4:30¦4:70» pm
9:40 to 10:25 = «45¦85» minutes
2 hours after 11:00 a.m. is 1:00 «p.m.¦a.m.»
15:30 = «3:30¦5:30» pm
7 ÷ 2 = 3 r «1¦2»
50 ÷ 8 = 6 (remainder «2¦4»)
29 ÷ 4 = 7 R «1¦5», so 8 cars are needed.
100 ÷ 7 = «14.29¦14.39» (to 2 d.p.)
20 ÷ 3 = «7¦9» (to the nearest whole number)
$10 ÷ 3 = $«3.33¦3.50» each
When y = -2, 3y + 1 = «-5¦7».
For x = 2, y = 3x + 1 = «7¦8».
x + 7 = 12, therefore x = «5¦19».
Solving 6k = 42 gives k = «7¦8».
Q: 4x = 28. A: x = «7¦6»
x/5 = 3 means x = «15¦8».
2x + y = 7 and x − y = 2 give x = «3¦2» and y = «1¦3».
Check your answer: 9 × 4 = «36¦32».
To avoid errors, line up the digits: 45 + 38 = «83¦73».
Tom said he had 5 bags, so he has 5 × 3 = «15¦18» sweets.
If you have 3 rows of 7, you have 3 × 7 = «21¦24».
Did you notice that 6 + 6 = 12? Also 7 + 7 = «14¦15».
It is true that 8 − 3 = «5¦6».
Don't forget that 1 m = «100¦10» cm.
Total: 12 + 30 + 8 = «50¦60» (dollars)
Cost = 3 × $2.50 = $«7.50¦6.50»
So 40 − 15 = «25¦35» students remain.
That makes 3 × 12 = «36¦38» eggs in 3 boxes.
5 − 8 = «−3¦3»
0 × 9 = «0¦9»
10 − 3 − 2 = «5¦9»
4^0 = «1¦0»
3.6 ÷ 0.4 = «9¦0.9»
1/8 = «0.125¦0.18»
7/4 = «1 3/4¦1 1/4»
0.6 = «60¦6»%
20% × 45 = «9¦8»
80 + 25% of 80 = «100¦105»
2 + 3 = 5 «and 5 ¦»+ 4 = 9
$3\frac{1}{2} = \frac{«7¦6»}{2}$
$\frac34 «>¦<» \frac12$
$0.3 «\lt¦\gt» 0.35$
$5 \times 4 \neq «21¦20»$
$\text{Area} = 6 \times 7 = «42¦48» \text{ cm}^2$
$2\text{ hours} = «120¦100»\text{ minutes}$
$3\,\text{kg} = «3\,000¦300»\,\text{g}$
$9{:}30 + 45\text{ min} = «10{:}15¦10{:}25»$
1 litre = «1000¦100» millilitres
1 mile = «5,280¦5,820» feet
3 weeks = «21¦24» days
150 cm = 1 m «50¦5» cm
$2 = «200¦20» cents
It is 45 minutes from 2:30 to «3:15¦3:25».
Start 10:50, add 20 minutes: 10:50 + 0:20 = «11:10¦11:20»
7:45 a.m. + 1 hour 30 minutes = «9:15¦8:15» a.m.
11:15 − 9:30 = 1 h «45¦85» min
Expanding 3(x + 2) gives 3x + «6¦2».
Simplifying 2a + 5a, we get «7¦10»a.
3(x + 2) simplifies to 3x + «6¦2».
So (x + 1)² expands to x² + «2x + ¦»1.
3(x + 2) is equivalent to 3x + «6¦2».
Multiply out: 3(x + 2) = 3x + «6¦2»
Remove the parentheses: 3(x + 2) = 3x + «6¦2»
3(x + 2) = 3x + «6¦2» by the distributive law.
Expand: 2(x + y) = 2x + 2«y¦»
2x + 3x = 10 simplifies to 5x = «10¦12».
«16¦12» ounces = 1 pound, 8 ounces is half
Since 16 ounces = 1 pound and 8 ounces is «0.5¦0.8» pounds, we add them.
Since 12 inches is equivalent to 1 foot, 3 inches will be 3 / 12 = «0.25¦0.4» feet.
60 minutes = 1 hour, 30 minutes = «1/2¦1/3» hour
4 × 3 inches = 1 foot, 6 inches is «0.5¦0.6» feet.
«90¦60» minutes = 1 hour, 30 minutes.
135 minutes = 2 hours and «15¦25» minutes = 2.25 hours
«24¦25» ÷ 6 = 4 with no remainder, so 4 extra bags are needed.
«24¦25» ÷ 6 = 4 without a remainder: 4 bags
«24¦25» ÷ 6 = 4, and there isn't any remainder.
"""

NO_CLAIMS = r"""
7 × 8 = ____
3 + □ = 10
12 ÷ ? = 4
$\frac{2}{3} = \frac{\square}{9}$
2/3 = __/9
5 + 3 = \_\_\_
4 × 6 = ......
4 × 6 =
$3 + 4 = \underline{\hspace{1cm}}$
3 km = ___ m
Write <, > or =: 3/4 ___ 2/3
True or false: 7 × 8 = 54
True or false? 1/2 + 1/3 = 2/5
7 × 8 = 54. True or false?
7 × 8 = 54 (True / False)
3/4 < 1/2   T / F
Is 3/4 < 1/2?
Is it true that 2 + 2 = 5?
Does 5 × 5 = 20? Explain.
Find the mistake: 3 + 4 × 2 = 14
Common mistake: 1/2 + 1/3 = 2/5
Watch out! Many students write 0.5 × 0.2 = 1.0.
It is wrong to say 3² = 6.
3² = 6 is wrong.
❌ 2 + 3 × 4 = 20
~~2 + 3 × 4 = 20~~
Non-example: 2/3 + 1/3 = 3/6
Mia thinks 0.45 > 0.5. Explain why she is wrong.
A student got 48 ÷ 6 = 7. What went wrong?
Ben's answer was 12 - 5 = 8. Correct it.
Here is a wrong calculation: 15 - 8 = 9.
This is incorrect: 5 × 0 = 5.
Do NOT do this: 1/2 + 1/2 = 2/4
1/2 + 1/3 does not equal 2/5.
Solve 2x + 3 = 11.
Solve for x: 3x = 12
Graph y = 2x + 1 and y = -x + 4.
Is (2, 3) a solution of x + y = 6?
Name: ________ Date: 3/4/2025 Score: __/10
Read pages 10-12, then do questions 1-5.
On this map, 1 cm = 5 km.
Key: 1 star = 5 books
Rate yourself (1 = unsure, 5 = confident).
The area of a rectangle is A = l × w, and its perimeter is P = 2l + 2w.
Circle the true statements: 3 + 3 = 7, 2 × 4 = 8
T or F: 9 × 9 = 99
**True/False:** $\frac{1}{2} > \frac{3}{4}$
Jo says that 5 − 8 = 3. Is she correct?
Tom calculated 6 × 0 = 6. Explain his mistake.
A student added 1/2 + 1/4 = 2/6. This is not right.
Careful: 2³ is not 6.
Error: 3 × (2 + 1) = 7
Oops: 9 − 4 = 6 (wrong!)
Check whether 12 × 3 = 38.
If 3 pens = $6, what does one cost?
___ + 5 = 12
x = ______, y = ______
6 + [ ] = 9
1/2 = ?/8
Some students think that 0.25 > 0.3 because 25 > 3.
You might be tempted to write 1/2 + 1/2 = 2/4.
A frequent error is to write 4² = 8.
Incorrect: 5 − (−2) = 3
**Wrong way:** 12 ÷ 0.5 = 6
Explain why 1/3 + 1/3 = 2/6 cannot be right.
Why is 0.5 × 0.5 = 2.5 wrong?
Lee answered 3/4 − 1/2 = 2/2. Help him fix it.
Spot the slip: 14 + 9 = 22
True / false: 1 km = 100 m
Is this statement true? 6 × 6 = 38
The statement 2 + 2 = 5 is false.
Slope-intercept form is y = mx + b.
"""

WORKED = r"""
Solve 3x + 5 = 20.
Subtract 5 from both sides: 3x = «15¦25».
Divide by 3: x = «5¦6».
Check: 3(5) + 5 = «20¦21» ✓

2x + 3 = 11
2x = «8¦14»
x = «4¦7»

Solve: 4(x − 2) = 2x + 6
4x − «8¦2» = 2x + 6
2x = «14¦12»
**x = «7¦6»**

Solve $\frac{x}{3} + 2 = 6$.
$$\frac{x}{3} = «4¦8»$$
$$x = «12¦4»$$

\begin{align*}
5x - 7 &= 18 \\
5x &= «25¦11» \\
x &= «5¦4»
\end{align*}

Example: 5n - 4 = 21
Take the 4 across to get 5n = «25¦17».
That leaves n = «5¦4».

Solve the system y = x + 2 and 2x + y = 11.
Step 1: Replace y with x + 2: 2x + (x + 2) = «11¦12».
Step 2: Collect terms: 3x + 2 = «11¦13», so 3x = «9¦13» and x = «3¦4».
Step 3: Then y = 3 + 2 = «5¦6».
Answer: (3, «5¦4»)

Solve by elimination:
2x + 3y = 12   (1)
4x − 3y = 6   (2)
Add (1) and (2): 6x = «18¦6»
x = «3¦2»
Put x = 3 into (1): 6 + 3y = 12, so y = «2¦3».
The solution is x = 3, y = «2¦1».

$$\begin{cases} 3x + 2y = 16 \\ x - y = 2 \end{cases}$$
Multiply the second equation by 2: $2x - 2y = «4¦2»$.
Adding gives $5x = «20¦18»$, hence $x = «4¦5»$ and $y = «2¦3»$.
So $(x, y) = (4, «2¦1»)$.

x + y = 10
x - y = 4
Solution: x = «7¦6», y = «3¦4»

Equation 1: a + b = 9
Equation 2: 2a - b = 3
Therefore a = «4¦5» and b = «5¦4».

Adult tickets cost $8 and child tickets $5. A family buys 7 tickets for $44.
Let a be the number of adult tickets and c the number of child tickets.
Tickets: a + c = 7
Money: 8a + 5c = 44
From the first equation, c = «7¦8» - a.
8a + 5(7 - a) = 44
3a + «35¦30» = 44
a = «3¦4», so c = «4¦5».
They bought 3 adult tickets and 4 child tickets.

Let x = the smaller number.
Then x + (x + 6) = 40.
2x + 6 = «40¦46»
2x = «34¦46»
x = «17¦18»
The numbers are 17 and 23.

A taxi costs $3 plus $2 per mile. The fare is $17.
Let m be the miles.
3 + 2m = 17
2m = «14¦20»
m = «7¦8» miles

Add 2/3 + 1/4.
The common denominator is 12.
2/3 = «8¦6»/12 and 1/4 = 3/12
8/12 + 3/12 = «11/12¦11/24»
Answer: 11/12

3/4 ÷ 1/8
= 3/4 × «8¦4»/1
= «24¦22»/4
= 6

A $60 coat is 25% off.
Discount = 0.25 × $60 = $«15¦12»
Sale price = $60 − $15 = $«45¦55»
So the coat costs $45.

Area = 12 x 5
Area = «60¦50» square feet

Percent increase = (75 - 60)/60 × 100 = «25¦20»%

Share 40 in the ratio 3:5.
Total parts = 3 + 5 = «8¦9»
1 part = 40 ÷ 8 = «5¦6»
3 parts = 3 × 5 = «15¦18»
The shares are 15 and 25.

Solve x/4 = 6/8.
Cross-multiply: 8x = «24¦32»
x = «3¦4»

Solve 0.5x + 1.2 = 3.7.
0.5x = «2.5¦4.9»
x = 2.5 ÷ 0.5 = «5¦4»

Solve 3x = 10.
x = 10/3 ≈ «3.33¦3.5»

Solve x² - 5x + 6 = 0.
Factor: (x - 2)(x - «3¦4») = 0
So x = 2 or x = «3¦-3».

Solve 3x - 4 < 11.
3x < «15¦7»
x «<¦>» 5

Solve 2x + 5 = 13.
2x + 5 - 5 = 13 - «5¦4»
2x/2 = «8¦9»/2
x = «4¦3»

The formula is P = 2l + 2w, with P = 36 and l = 12.
36 = 2(12) + 2w
2w = «12¦14»
w = «6¦7»

The perimeter is P = 2l + 2w.
Plug the values into the formula: 20 = 2(6) + 2w
Subtract 12 from both sides: 2w = «8¦9»
So w = «4¦5».

Evaluate 3a + 2b when a = 4 and b = 5.
3(4) + 2(5) = 12 + 10 = «22¦23»

Use V = IR with I = 2 A and R = 6 Ω.
V = 2 × 6 = «12¦8» V

Find the slope through (1, 2) and (3, 8).
m = (8 - 2)/(3 - 1) = «3¦2»
y = 3x + b
2 = 3(1) + b, so b = «-1¦1».

Solve x + y = 3 and x + y = 5.
Subtracting gives 0 = 2, which is impossible.
There is no solution.

Solve x + y = 3 and 2x + 2y = 6.
Doubling the first gives 2x + 2y = 6, so 0 = 0.
There are infinitely many solutions.

Is (2, 3) a solution of x + y = 6?
Substitute: 2 + 3 = «5¦4», and 5 ≠ 6, so it is not.

Solve 4x = 12.
x = «3¦4»
Solve 2x = 10.
x = «5¦3»

x + 4 = 9
x = «5¦4»
3x = 21
x = «7¦6»

Solve y = 2x - 1 and y = -x + 5.
Set them equal: 2x - 1 = -x + «5¦6»
3x = «6¦4»
x = «2¦3»
When x = 2, y = 2(2) - 1 = «3¦4».
The lines cross at (2, «3¦4»).

What is 3/5 of 40?
Answer: «24¦25»

Calculate 12 × 11.
Answer: «132¦121»

Pens cost $2 and pads $3. Let x be pens and y be pads.
x + y = 10 (items)
2x + 3y = 24 (cost)
Multiply the first by 2: 2x + 2y = «20¦10»
Subtract: y = «4¦5»
x = 10 - 4 = «6¦7»
Answer: 6 pens and 4 pads.

**Problem:** Two numbers add to 30 and differ by 6.
**Solution:**
Let \( x \) be the larger and \( y \) the smaller.
\[
x + y = 30 \quad \text{(Equation 1)}
\]
\[
x - y = 6 \quad \text{(Equation 2)}
\]
Adding Equation 1 and Equation 2:
\[
(x + y) + (x - y) = 30 + «6¦8»
\]
\[
2x = «36¦24» \implies x = \frac{36}{2} = «18¦16»
\]
Substituting \( x = 18 \) back into Equation 1:
\[
18 + y = 30 \implies y = «12¦48»
\]
**Final answer:** the numbers are 18 and 12.

The equations are 3x + 4y = 18 and 5x + 2y = 16.
Double the second one to make the y terms match: 10x + 4y = «32¦16».
Take away the first: 7x = «14¦50».
This tells us that x = «2¦3».
Now use the first equation: 3·2 + 4y = 18, 4y = «12¦24», y = «3¦4».
Both work: 6 + 12 = 18 ✓ and 10 + 6 = 16 ✓

Mia is 3 times as old as Sam. Together they are 48.
Let s be Sam's age. Then Mia's age is 3s.
s + 3s = 48
4s = «48¦45»
s = «12¦16»
Sam is 12 and Mia is 3 × 12 = «36¦39».

Three consecutive integers sum to 72. Let n be the first.
n + (n + 1) + (n + 2) = 72
3n + «3¦2» = 72
n = «23¦24»
So the integers are 23, 24 and 25.

Let w be the width. The length is w + 4 and the perimeter is 28 cm.
2w + 2(w + 4) = 28
4w = «20¦24»
w = «5¦6» cm
So the width is 5 cm and the length is 9 cm.

18 is 30% of what number? Let n be the number.
0.3n = 18
n = 18/0.3 = «60¦54»

Write 2 3/4 as an improper fraction.
2 × 4 + 3 = «11¦10», so 2 3/4 = «11¦9»/4.

3 1/2 − 1 3/4 = 7/2 − 7/4 = 14/4 − 7/4 = «7¦6»/4 = 1 3/4

Compare 3/5 and 5/8.
3/5 = 24/40 and 5/8 = «25¦20»/40.
Therefore 3/5 «<¦>» 5/8.

Solve 7 − 2x = 15.
−2x = «8¦22»   (subtract 7)
x = «−4¦4»   (divide by −2)

Solve (x + 1)/2 = 5.
x + 1 = «10¦7»
x = «9¦11»
Check: (9 + 1)/2 = 5. Correct!

Solve 5x + 2 = 3x + 10.
Move the x terms to the left: 5x − 3x = 10 «−¦+» 2.
We are left with 2x = «8¦12», which means x = «4¦6».
LHS = 5(4) + 2 = 22, RHS = 3(4) + 10 = «22¦24».

A recipe uses flour and sugar in the ratio 3:2. You have 12 cups of flour.
3/2 = 12/s
3s = «24¦18»
s = «8¦6»
Answer: 8 cups

Solve 2x + 6 = 14.
Wrong: 2x = 20, so x = 10.
Right: 2x = «8¦9», so x = «4¦5».

System: m + n = 12; m = 2n
2n + n = 12 → 3n = «12¦14» → n = «4¦3»
m = 2 × 4 = «8¦6»

Plan A costs y = 10x + 20 and plan B costs y = 15x.
They are equal when 10x + 20 = 15x.
20 = «5¦25»x
x = «4¦5»
The cost is y = 15(4) = «60¦50».

Solve |x| = 5.
x = 5 or x = -5

Use a² + b² = c² with a = 3 and b = 4.
c² = 9 + 16 = «25¦24»
c = «5¦7»

Find the interest with I = Prt, where P = 500, r = 0.04 and t = 3.
I = 500 × 0.04 × 3 = «60¦600»

Solve 3x + 2 = 14.
The answer is «4¦5».

Solve 6x − 4 = 2x + 12.
First, 4x − 4 = «12¦10».
Next, 4x = «16¦8».
Finally, x = «4¦2».

Solve for t: 2t + 9 = 1
2t = «−8¦10»
t = «−4¦5»

Consider the system
$$2x + y = 8$$
$$x - y = 1$$
The solution is $(«3, 2¦2, 4»)$.

y = 3x − 2
x + y = 10
x + 3x − 2 = «10¦12»
4x = «12¦8»
x = «3¦2»
y = 3(3) − 2 = «7¦11»
Solution: (3, «7¦6»)

Let p be the price of a pen and n the price of a notebook.
3p + 2n = 12
p + 2n = 8
Subtract: 2p = «4¦20», so p = $«2¦3».
Then 2 + 2n = 8, so n = $«3¦4».
A pen costs $2 and a notebook costs $3.

Let x be the number of hours. The equation is 25x + 40 = 140.
25x = «100¦180»
x = «4¦5»
She worked 4 hours.

Let x be the litres of 20% acid and y the litres of 50% acid.
x + y = 12
0.2x + 0.5y = 0.3 × 12 = 3.6
0.2(12 − y) + 0.5y = «3.6¦3.8»
0.3y = «1.2¦6»
y = «4¦3», x = «8¦9»

Solve 2(x − 3) = 10.
2(x − 3) = 10 ⟹ x − 3 = «5¦8» ⟹ x = «8¦2»

Solve 3x − 1 = 8. Adding 1, 3x = «9¦7». Dividing by 3, x = «3¦6». Check: 3·3 − 1 = 8.

Let x be the cost of one ticket.
4x + 6 = 38
4x = 38 − 6 = «32¦44»
x = 32/4 = «8¦9»
Each ticket costs $8.

$$\begin{aligned} x + 2y &= 7 \\ 3x - 2y &= 5 \\ \hline 4x &= «12¦2» \end{aligned}$$
So $x = «3¦4»$ and $y = «2¦1»$.

Solve 5 − x ≥ 2.
−x ≥ «−3¦7»
x «≤¦≥» 3

Solve x + y = 7 and x − y = 1.
The answer is x = «4¦5» and y = «3¦2».

Solve 12/x = 3.
12 = «3¦4»x
x = «4¦36»

Expand 3(x + 2).
Answer: 3x + «6¦2»

Factorise x² + 5x + 6.
Answer: (x + 2)(x + «3¦4»)

Expand: 3(x + 2) = 3x + «6¦2»
Try it with x = 1.

Solve x² - 2x - 1 = 0.
So x = 1 ± √«2¦3».

Solve x² - 2√3x + 3 = 0.
So x = √«3¦2».

Solve x³ = 2.
So x ≈ «1.26¦1.41».

Solve x³ - x = 0.
Factor: x(x - 1)(x + «1¦2») = 0
So x = 0 or x² - 1 = 0.

Solve x² + y² = 25 and xy = 12.
So x + y = «7¦8».
So x = «3¦5» and y = 4.

Solve x² + y² = 4 and xy = 2.
So x = √2 and y = √«2¦3».

Solve x + y + z = 6, x - y = -1 and x + z = 4.
Answer: (1, 2, «3¦4»)

Solve a + b = 3, b + c = 5, c + d = 7 and a + 2d = 9.
So (a, b, c, d) = (1, 2, «3¦5», 4).
"""

DOCUMENTS = [
    "## Practice\n1. 2x + 1 = 7\n2. 3x = 12\n3. x - 5 = 1\n\n## Answer key\n1. x = «3¦4»\n2. x = «4¦3»\n3. «6¦4»",
    "1. 3/4 + 1/8 = ___\n2. 6 × 7 = ___\n\n## Answers\n1. «7/8¦4/12»\n2. «42¦48»",
    "**Example 1.** Solve x + 2 = 5.\nx = «3¦4»\n\n"
    "**Example 2.** Solve 2x = 14.\nx = «7¦3»\n\n**Your turn.** Solve 3x = 6.",
    "Here is Kim's work. Find her error.\n\n> 3(x + 2) = 12\n> 3x + 2 = 12\n\nCorrect work: 3 × 2 = «6¦5»",
    "Mark each one true or false.\n\n3 + 4 = 8\n\n1 kg = 100 g",
    "Which of these are correct?\n- 2 + 2 = 5\n- 3 × 3 = 9",
    "What is 2 + 2?\n\n- [ ] 2 + 2 = 5\n- [ ] 2 + 2 = 4",
    "| x | y = 2x + 1 |\n|---|---|\n| 1 | 2(1) + 1 = «3¦4» |\n| 2 | 2(2) + 1 = 5 |",
    "1. x + y = 5, x - y = 1\n2. y = 2x, x + y = 9\n\nAnswers\n1. (3, «2¦1»)\n2. x = 3, y = «6¦5»",
    "1. 2x + 1 = 7 (x = «3¦4»)\n2. 5x = 20   Answer: x = «4¦5»\n3. 6 × 7 = ? Answer: «42¦41»",
    "Solve each equation.\n- 2x = 8\n- x + 1 = 3\n- 5x = 35",
    "Solve 2x + 3 = 11.\n\n1. Subtract 3: 2x = «8¦9»\n2. Divide by 2: x = «4¦5»",
    "Solve 2x + 3 = 11.\n\n1. 2x = «8¦9»\n2. x = «4¦5»",
    "## True or false?\n1. 3 × 4 = 14\n2. 1/2 > 3/4\n\n## Example\n3 × 4 = «12¦14»",
    "Decide if each statement is true or false.\n\na) 5 + 5 = 11\nb) 1 m = 10 cm",
    "### Spot the error\n2x + 4 = 10\n2x = 14\nx = 7\n\n### Example\n2x = 6, so x = «3¦4»",
    "## Common mistakes\n- 1/2 + 1/3 = 2/5\n- 3² = 6\n\n## Example\n3² = «9¦6»",
    "Which equation is true?\n\nA. 3 + 4 = 8\nB. 3 + 4 = 7\nC. 3 + 4 = 12",
    "| Wrong | Right |\n|---|---|\n| 3² = 6 | 3² = «9¦8» |",
    "| Step | Equation |\n|---|---|\n| Start | 2x + 1 = 9 |\n| Subtract 1 | 2x = «8¦10» |\n| Halve | x = «4¦5» |",
    "```\n3x + 2 = 11\n3x     = «9¦13»\nx      = «3¦4»\n```",
    "$$\n2 + 3 \\times 4\n= «14¦20»\n$$",
    "Solve 2x + 6 = 14.\nSubtract 6: 2x = ___\nDivide by 2: x = ___",
    "1. Solve x + y = 5 and x - y = 1.\n\n   > **Worked solution.** Add: 2x = «6¦4», so x = «3¦2» and y = «2¦3».\n\n"
    "2. Solve x + y = 9 and x - y = 1.",
]
CASES = [*CLAIMS.strip().split("\n"), *NO_CLAIMS.strip().split("\n"), *WORKED.strip().split("\n\n")]


def right(case):
    return SPOT.sub(r"\1", case)


def wrongs(case):
    return [right(case[: spot.start()] + spot[2] + case[spot.end() :]) for spot in SPOT.finditer(case)]


def layouts(case):
    if case in DOCUMENTS:
        return [case]
    starts = [("", ""), ("> ", "> "), ("- ", "- "), ("1. ", "   "), ("> - ", "\r\n> - "), ("# Sheet\n\n", "\n")]
    return [first + case.replace("\n", "\n" + rest) for first, rest in starts]


@pytest.mark.parametrize("case", CASES + DOCUMENTS, ids=lambda case: case[:40])
def test_right_maths_passes_and_each_slip_is_an_error(case):
    for text in layouts(case):
        found = check(right(text))
        assert (found.errors, found.unverified) == ([], []), right(text)
        for wrong in wrongs(text):
            assert check(wrong).errors, wrong


def test_a_finding_gives_the_line_the_claim_and_the_right_value():
    (error,) = check("# Tables\n\n> So **7 × 8 = 54**.").errors
    assert (error.line, error.claim, error.reason) == (3, "7 × 8 = 54", "the left side is 56")


@pytest.mark.parametrize(
    "text",
    [
        "3 + × 4 = 7",
        "So x = 5.",
        "2x + 3x = 6x",
        "3(x + 2) = 3x + 2",
        "4 × 6 = 24\nThe answer is 42.",
        "9^9^9^9 = 1",
        "Expand: (a + b + c + d + e)^12 = a",
        "Solve x^5 + y^4 = 2 and x^4 + y^5 = 2.\nAdd the equations: x + y = 2.",
        "(" * 300 + "1" + ")" * 300 + " = 1",
        "9" * 5000 + " = 1",
        "\n" * 3_000_000 + "1 = 2",
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_settled_is_unverified(text):
    found = check(text)
    assert found.unverified and not found.errors


def test_text_is_never_run(tmp_path):
    check(f"__import__('pathlib').Path('{tmp_path}/ran').touch() = 1")
    assert not list(tmp_path.iterdir())


def test_only_algebra_loads_sympy():
    script = """
import sys
from lessonlab.lessons.maths import check, same_answer
assert check("7 × 8 = 54 and √2 ≈ 1.41").errors and same_answer("3/4", "0.75") and "sympy" not in sys.modules
assert check("2x = 8, so x = 5").errors and "sympy" in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_scrambled_maths_never_raises():
    rng = random.Random(0)
    pieces = re.findall(r"\\?\w+ ?|\W", right("\n".join(CASES)))
    for _ in range(300):
        start = rng.randrange(len(pieces))
        text = "".join(rng.choice([p] * 8 + ["0", rng.choice(pieces)]) for p in pieces[start : start + 60])
        assert all(1 <= error.line <= text.count("\n") + 1 for error in check(text).errors)
        assert not (solved := finish(text)) or solved.steps[-1].startswith("Check")
        assert same_answer(text[:20], text[20:30]) in (True, False, None)


@pytest.fixture
def data():
    if "LESSONLAB_DATA" not in os.environ:
        pytest.skip("LESSONLAB_DATA is not set")
    return Path(os.environ["LESSONLAB_DATA"])


@pytest.mark.parametrize("name", ["set-operations", "predicates", "induction"])
def test_real_worksheets_have_no_errors(data, name):
    found = check((data / "worksheets" / f"{name}.md").read_text(encoding="utf-8"))
    assert found.beyond and not found.errors


def test_altered_results_are_caught_in_solutions_that_teachers_passed(data):
    solutions = dict(list(edumath.passed(data, "even").items())[:150])
    figures = {name: len(rows) / total for name, (rows, total) in edumath.measure(solutions).items()}
    assert figures["passed, with an error"] <= 0.02
    assert figures["altered, with a new error"] >= 0.9
