version: 1
keyframes:
- xyz: [0.23019205202053503, -0.29140150733327796, 0.0299963291499645]
  rpy: [-3.1415912211568466, 1.9070729719893366e-05, 0.8621958016772283]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.48266419052020243, 0.518319508623905, 0.026134018191239897]
    id: object_16
    shape: cylinder
    radius: 0.054520084286517584
    height: 0.052268036382479795
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.109, width: 0.109, height: 0.0523, radius: 0.0545}
  - xyz: [0.3765395760291117, -0.16885351616645294, 0.02373044047918585]
    id: object_7
    shape: cylinder
    radius: 0.05248250378179186
    height: 0.0474608809583717
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.105, width: 0.105, height: 0.0475, radius: 0.0525}
  - xyz: [0.2302473000425558, -0.2914819408877631, 0.024931893650708453]
    rpy: [0.0, -0.0, 0.8631584198303237]
    id: object_6
    shape: box
    size: [0.04998911194524957, 0.050020851965565494, 0.049863787301416905]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.05, width: 0.05, height: 0.0499}
  - xyz: [0.21507829379015297, -0.018475989368139517, 0.024444302776828408]
    rpy: [0.0, -0.0, 0.9013742570724916]
    id: object_14
    shape: box
    size: [0.04878653913552794, 0.049215978038817866, 0.048888605553656816]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0492, width: 0.0488, height: 0.0489}
  - xyz: [0.2000564350440106, -0.0001286562515534495, -0.02]
    id: table
    shape: box
    size: [1.3219324083560768, 1.8207226084516899, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7000564350440106, -0.0001286562515534495, -0.024000000000000004]
    id: table_unseen
    shape: box
    size: [2.321932408356077, 3.8207226084516903, 0.04]
    fixed: true
    support: false
    clearable: false
- xyz: [0.3774703486675226, -0.17093162373900778, 0.2280396483953755]
  rpy: [-3.1415727204399704, 0.00017048290707377242, 1.047200347066828]
  arm: right
  gripper: closed
  objects:
  - xyz: [0.48266419052020243, 0.518319508623905, 0.026134018191239897]
    id: object_16
    shape: cylinder
    radius: 0.054520084286517584
    height: 0.052268036382479795
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.109, width: 0.109, height: 0.0523, radius: 0.0545}
  - xyz: [0.3765395760291117, -0.16885351616645294, 0.02373044047918585]
    id: object_7
    shape: cylinder
    radius: 0.05248250378179186
    height: 0.0474608809583717
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.105, width: 0.105, height: 0.0475, radius: 0.0525}
  - xyz: [0.37753898518809104, -0.17100113903588138, 0.2229752150136146]
    rpy: [1.8646460336988466e-05, 0.0001513942980822312, 1.0481629648779682]
    id: object_6
    shape: box
    size: [0.04998911194524957, 0.050020851965565494, 0.049863787301416905]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.05, width: 0.05, height: 0.0499}
  - xyz: [0.21507829379015297, -0.018475989368139517, 0.024444302776828408]
    rpy: [0.0, -0.0, 0.9013742570724916]
    id: object_14
    shape: box
    size: [0.04878653913552794, 0.049215978038817866, 0.048888605553656816]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0492, width: 0.0488, height: 0.0489}
  - xyz: [0.2000564350440106, -0.0001286562515534495, -0.02]
    id: table
    shape: box
    size: [1.3219324083560768, 1.8207226084516899, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7000564350440106, -0.0001286562515534495, -0.024000000000000004]
    id: table_unseen
    shape: box
    size: [2.321932408356077, 3.8207226084516903, 0.04]
    fixed: true
    support: false
    clearable: false
- xyz: [0.37659969714857655, -0.16880032777217008, 0.07949952968292301]
  rpy: [-3.1415924680367255, 1.3429535641355886e-06, 1.047197582192661]
  arm: right
  gripper: open
  objects:
  - xyz: [0.48266419052020243, 0.518319508623905, 0.026134018191239897]
    id: object_16
    shape: cylinder
    radius: 0.054520084286517584
    height: 0.052268036382479795
    clearable: false
    attributes: {shape: cylinder, color: blue, length: 0.109, width: 0.109, height: 0.0523, radius: 0.0545}
  - xyz: [0.3765395760291117, -0.16885351616645294, 0.02373044047918585]
    id: object_7
    shape: cylinder
    radius: 0.05248250378179186
    height: 0.0474608809583717
    clearable: false
    attributes: {shape: cylinder, color: orange, length: 0.105, width: 0.105, height: 0.0475, radius: 0.0525}
  - xyz: [0.3766688483877151, -0.16886915142805528, 0.07443509385676572]
    rpy: [-1.263944377738999e-06, -1.7726567673143697e-05, 1.0481602003696857]
    id: object_6
    shape: box
    size: [0.04998911194524957, 0.050020851965565494, 0.049863787301416905]
    clearable: false
    attributes: {shape: box, color: orange, length: 0.05, width: 0.05, height: 0.0499}
  - xyz: [0.21507829379015297, -0.018475989368139517, 0.024444302776828408]
    rpy: [0.0, -0.0, 0.9013742570724916]
    id: object_14
    shape: box
    size: [0.04878653913552794, 0.049215978038817866, 0.048888605553656816]
    clearable: false
    attributes: {shape: box, color: red, length: 0.0492, width: 0.0488, height: 0.0489}
  - xyz: [0.2000564350440106, -0.0001286562515534495, -0.02]
    id: table
    shape: box
    size: [1.3219324083560768, 1.8207226084516899, 0.04]
    fixed: true
    clearable: false
  - xyz: [0.7000564350440106, -0.0001286562515534495, -0.024000000000000004]
    id: table_unseen
    shape: box
    size: [2.321932408356077, 3.8207226084516903, 0.04]
    fixed: true
    support: false
    clearable: false
