uniform sampler2D glyphs;

noperspective in vec4 v_field;
noperspective in vec4 v_colour;
out vec4 pixel;

void main() {
    pixel = v_colour * clamp(texture(glyphs, v_field.xy).r * v_field.z + v_field.w, 0.0, 1.0);
}
