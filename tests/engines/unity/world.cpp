// A player on a floor in Box2D, for the stand-in Rigidbody2D to call.
#include <box2d/box2d.h>

#include <cmath>
#include <memory>

static std::unique_ptr<b2World> world;
static b2Body *player, *ground;

static b2Body *add_box(b2BodyType type, float half_size, b2Vec2 middle, float angle = 0)
{
    b2BodyDef definition;
    definition.type = type;
    definition.position = middle;
    definition.angle = angle;
    b2Body *body = world->CreateBody(&definition);
    b2PolygonShape shape;
    shape.SetAsBox(half_size, half_size);
    body->CreateFixture(&shape, 7)->SetFriction(0);
    return body;
}

extern "C" {

// The floor rises by `slope` for each unit to the right, and the wall is that far from the player.
void world_begin(float lift, float slope, float wall)
{
    const float half = 200;
    const float angle = std::atan(slope);
    world = std::make_unique<b2World>(b2Vec2(0, -9.81f));
    ground = add_box(b2_kinematicBody, half, b2Vec2(0, -half / std::cos(angle)), angle);
    ground->SetLinearVelocity(b2Vec2(0, lift));
    add_box(b2_staticBody, half, b2Vec2(wall + 0.5f + 3 * b2_linearSlop + half, 0));
    player =
        add_box(b2_dynamicBody, 0.5f, b2Vec2(0, 0.5f * (1 + std::fabs(slope)) + 3 * b2_linearSlop));
}

// Close by the player, with its face towards that angle.
void world_add_wall(float normal_degrees)
{
    const float half = 200;
    const float angle = normal_degrees * b2_pi / 180;
    const b2Vec2 normal(std::cos(angle), std::sin(angle));
    add_box(b2_staticBody, half, player->GetPosition() - (half + 0.7f) * normal, angle);
}

void world_step(float seconds, float gravity_scale, int upright)
{
    player->SetGravityScale(gravity_scale);
    player->SetFixedRotation(upright);
    world->Step(seconds, 8, 3);
}

void player_place(b2Vec2 *place)
{
    *place = player->GetPosition();
}

float player_mass()
{
    return player->GetMass();
}

void body_velocity(int of_ground, b2Vec2 *velocity)
{
    *velocity = (of_ground ? ground : player)->GetLinearVelocity();
}

// Whether something pushes on the player from between these angles, or from outside them. As in
// Unity, they go from 0 to 360 degrees.
int player_touches(float least, float most, int outside)
{
    for (const b2ContactEdge *edge = player->GetContactList(); edge; edge = edge->next) {
        b2WorldManifold manifold;
        edge->contact->GetWorldManifold(&manifold);
        b2Vec2 normal =
            edge->contact->GetFixtureA()->GetBody() == player ? -manifold.normal : manifold.normal;
        float angle = std::fmod(std::atan2(normal.y, normal.x) * 180 / b2_pi + 360, 360.0f);
        if (edge->contact->IsTouching() && (angle >= least && angle <= most) != (outside != 0))
            return 1;
    }
    return 0;
}

void player_push(float x, float y)
{
    player->ApplyLinearImpulseToCenter(b2Vec2(x, y), true);
}
}
