// The public entry `emberfield/physics`: rigid bodies and joints. It uses only what any feature may.
export { definePhysics, type PhysicsFeature } from './define-physics.ts';
export type { BodyDefinition, JointDefinition, PhysicsDefinition, Property } from './definition.ts';
export { dynamics, joint } from './fields.ts';
export type { Impact } from './impacts.ts';
export type { Physics } from './physics.ts';
