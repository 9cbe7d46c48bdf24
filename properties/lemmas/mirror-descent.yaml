# Mirror descent, the natural policy gradient. Cen, Cheng, Chen, Wei and Chi (arXiv 2007.06558) treat finitely many actions.
name: mirror descent improves V at every step
algorithm: { update: mirror }
claim: V_next >= V
---
name: mirror descent has no bias
algorithm: { update: mirror }
assume: [E_0 == 0, k >= 1]
claim: V == V_star
---
name: WPG has one
expect: refuted
assume: [E_0 == 0, k >= 1]
claim: V == V_star
---
name: at eta tau = 1, mirror descent contracts the gap by gamma
algorithm: { update: mirror, eta: 1/tau }
claim: E_next <= gamma*E
---
name: with a stale critic, mirror descent can lower V
expect: refuted
algorithm: { update: mirror, critic: { every: any } }
claim: V_next >= V
---
name: at eta tau = 1, mirror descent does not contract the gap by gamma/100
expect: refuted
algorithm: { update: mirror, eta: 1/tau }
claim: E_next <= gamma*E/100
