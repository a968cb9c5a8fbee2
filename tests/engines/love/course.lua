-- Runs the courses.
return function()
    for line in io.lines("course.txt") do
        local script, wall, letters = line:match("(%d+) (%d+) (%S+)")
        local Character = require("jump" .. script)
        local player, x, y = Character.new(), 0, 0
        wall = tonumber(wall)
        io.write("places")
        for letter in letters:gmatch(".") do
            local function down(key) return bit.band(letter:byte() - 65, key) ~= 0 end
            local stick = (down(2) and 1 or 0) - (down(1) and 1 or 0)
            player:step({ stick = stick, jump = down(4), run = down(8), dash = down(16) }, y >= 0, x >= wall and 1 or 0)
            x, y = x + player.vx * Character.STEP, y + player.vy * Character.STEP
            if x >= wall then x, player.vx = wall, 0 end
            if y >= 0 then y, player.vy = 0, 0 end
            io.write(" ", x, " ", -y)
        end
        io.write("\n")
    end
end
