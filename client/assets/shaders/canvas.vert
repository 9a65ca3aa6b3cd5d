uniform vec2 canvas_size;

layout(location = 0) in vec2 position;
layout(location = 1) in vec4 field; // u, v, gain and bias, as in CanvasVertex
layout(location = 2) in vec4 colour;

noperspective out vec4 v_field;
noperspective out vec4 v_colour;

void main() {
    v_field = field;
    v_colour = vec4(colour.rgb * colour.a, colour.a);
    gl_Position = vec4((position / canvas_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
