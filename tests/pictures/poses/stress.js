const pose = (page, step) => step(150);

export default [
  { scene: 'crowd', query: 'set=count=4000', pose },
  { scene: 'sprites', query: 'set=count=1500', pose },
  { scene: 'churn', pose },
  { scene: 'armies', query: 'set=armies.soldiers=3000&set=armies.shape=squads', pose },
  { scene: 'squads', query: 'set=armies.soldiers=6400', pose },
  { scene: 'queue', query: 'set=armies.soldiers=6000', pose: (page, step) => step(900) },
  { scene: 'currents', query: 'set=count=20000', pose },
  { scene: 'hills', pose },
  { scene: 'tweens', query: 'set=count=30000&set=size=2.5', pose },
  { scene: 'particles', pose },
];
