game-snake = Snake
game-snake-rules = Steer the snake to the food: each bite makes it longer and a little faster. Do not run into a wall or yourself.
snake-goal = Eat { $count } pieces of food
fact-snake-eaten = Food eaten
fact-snake-steps = Cells travelled
