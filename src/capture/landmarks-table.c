#include "src/capture/landmarks-table.h"

enum {
  SKIN = TR_ON_SKIN,
  KEYS = TR_KEY_POINTS,
  BONES = TR_BONE_HEADS,
  INSIDE = KEYS | BONES,
  ANY = SKIN | INSIDE,
};

#define ONE TR_MIDDLE
#define PAIR TR_LEFT

/* The iliac spines are placed so that the hip joints are where the regression of Harrington and
 * others (2007) has them, for a pelvis 240 mm wide and 170 mm deep that tilts forward by 7 degrees.
 * The other places are estimates, and their slack says how rough. */
/* clang-format off */
static const TrLandmarkRow rows[] = {
  {SKIN, PAIR, TR_PELVIS, {120, 995, 68}, {3, 5, 5}, "asi asis ias"},
  {SKIN, PAIR, TR_PELVIS, {130, 995, 65}, {20, 20, 15}, "fwt waistfront"},
  {SKIN, PAIR, TR_PELVIS, {45, 1018, -116}, {10, 15, 15}, "psi psis ips"},
  {SKIN, PAIR, TR_PELVIS, {75, 1018, -105}, {30, 25, 20}, "bwt waistback"},
  {SKIN, ONE, TR_PELVIS, {0, 1015, -120}, {6, 18, 15}, "sacr sacrum sacral vsacral"},
  {SKIN, PAIR, TR_PELVIS, {150, 1040, 0}, {25, 30, 40}, "ic icr ict crest iliaccrest mwt waist"},
  {INSIDE, ONE, TR_PELVIS, {0, 945, 0}, {4, 45, 25}, "hip hips midhip chip hipcenter pelvis"},
  {ANY, PAIR, TR_THIGH, {87, 920, 0}, {4, 4, 4}, "hjc"},
  {KEYS, PAIR, TR_THIGH, {87, 920, 0}, {4, 4, 4}, "hip"},
  {BONES, PAIR, TR_THIGH, {87, 920, 0}, {2, 2, 2}, "upleg upperleg thigh femur"},
  {SKIN, PAIR, TR_THIGH, {175, 905, -5}, {20, 20, 20}, "gt gtr gtro tro troc ftc hip trochanter"},
  {SKIN, PAIR, TR_THIGH, {145, 495, 0}, {10, 7, 7},
   "kne knee kneeout kneelat kneelateral latknee lfc lfe fle lepi"},
  {SKIN, PAIR, TR_THIGH, {29, 495, 0}, {10, 7, 7},
   "knm kneein kneemed kneemedial medknee mkne mknee mfc mfe fme mepi"},
  {SKIN, PAIR, TR_THIGH, {135, 680, 30}, {50, 110, 60}, "thi thi# th# thigh* thap thad"},
  {ANY, PAIR, TR_SHANK, {87, 495, 0}, {4, 4, 4}, "kjc"},
  {KEYS, PAIR, TR_SHANK, {87, 495, 0}, {4, 4, 4}, "knee"},
  {BONES, PAIR, TR_SHANK, {87, 495, 0}, {2, 2, 2}, "leg lowleg lowerleg shin calf tibia shank"},
  {SKIN, PAIR, TR_SHANK, {87, 435, 55}, {12, 15, 12}, "ttc tt tub"},
  {SKIN, PAIR, TR_SHANK, {140, 450, -15}, {12, 15, 15}, "fax hf fib"},
  {SKIN, PAIR, TR_SHANK, {130, 70, -8}, {7, 7, 9},
   "ank ankle ankleout anklelat anklelateral latankle lmal lm fal"},
  {SKIN, PAIR, TR_SHANK, {44, 80, 8}, {7, 7, 9},
   "med anm anklein anklemed anklemedial medankle mank mankle mmal mm tam"},
  {SKIN, PAIR, TR_SHANK, {120, 300, 15}, {45, 100, 50},
   "tib tib# tb# sk# sh# shn shin* shank* tibia* tiap tiad"},
  {ANY, PAIR, TR_FOOT, {87, 75, 0}, {4, 4, 4}, "ajc"},
  {KEYS, PAIR, TR_FOOT, {87, 75, 0}, {4, 4, 4}, "ankle"},
  {BONES, PAIR, TR_FOOT, {87, 75, 0}, {2, 2, 2}, "foot"},
  {SKIN, PAIR, TR_FOOT, {87, 45, -68}, {6, 15, 10}, "hee heel cal calc fcc"},
  {KEYS, PAIR, TR_FOOT, {87, 30, -50}, {8, 15, 15}, "heel"},
  {SKIN, PAIR, TR_FOOT, {87, 50, 135}, {10, 12, 20}, "toe mt2 fm2 2mt met2"},
  {SKIN, PAIR, TR_FOOT, {42, 35, 138}, {12, 12, 15}, "mt1 fm1 1mt met1 toein toemed"},
  {SKIN, PAIR, TR_FOOT, {140, 30, 115}, {12, 12, 18}, "mt5 fm5 5mt met5 5meta toeout toelat"},
  {SKIN, PAIR, TR_FOOT, {100, 60, 60}, {40, 30, 50}, "midfoot* foot*"},
  {SKIN, PAIR, TR_TOES, {85, 35, 205}, {15, 12, 15}, "toetip hallux hlx dp1"},
  {KEYS, PAIR, TR_FOOT, {70, 20, 165}, {12, 12, 25}, "bigtoe"},
  {KEYS, PAIR, TR_FOOT, {122, 20, 135}, {12, 12, 25}, "smalltoe"},
  {KEYS, PAIR, TR_FOOT, {87, 20, 160}, {8, 15, 30}, "footindex foot"},
  {INSIDE, PAIR, TR_TOES, {87, 20, 135}, {3, 3, 3}, "toebase toe toes toe0 ball"},

  {INSIDE, ONE, TR_WAIST, {0, 1100, 0}, {5, 90, 30}, "spine abdomen"},
  {INSIDE, ONE, TR_CHEST, {0, 1270, 0}, {5, 90, 30}, "chest"},
  {SKIN, ONE, TR_CHEST, {0, 1500, -65}, {6, 15, 15}, "c7 cv7"},
  {SKIN, ONE, TR_CHEST, {0, 1460, -85}, {8, 30, 20}, "backtop t2 tv2"},
  {SKIN, ONE, TR_CHEST, {0, 1270, -120}, {8, 40, 20}, "t10 t8 tv7 tv10"},
  {SKIN, ONE, TR_CHEST, {0, 1430, 60}, {6, 15, 15}, "clav sjn ij"},
  {SKIN, ONE, TR_CHEST, {0, 1270, 115}, {8, 35, 25}, "strn sxs xiph px"},
  {SKIN, ONE, TR_CHEST, {0, 1350, 90}, {8, 50, 25}, "sternum chest"},
  {SKIN, PAIR, TR_CHEST, {85, 1310, -115}, {35, 70, 25}, "bak bac back"},
  {KEYS, ONE, TR_CHEST, {0, 1450, 0}, {5, 45, 20}, "neck"},
  {BONES, ONE, TR_NECK, {0, 1490, 0}, {4, 20, 8}, "neck"},
  {BONES, ONE, TR_HEAD, {0, 1595, 20}, {4, 4, 4}, "head"},
  {KEYS, ONE, TR_HEAD, {0, 1730, 30}, {6, 50, 25}, "head"},
  {ANY, ONE, TR_HEAD, {0, 1755, 40}, {8, 15, 35}, "tophead headtop headtopend vertex"},
  {SKIN, PAIR, TR_HEAD, {60, 1680, 95}, {15, 20, 15}, "fhd ah headfront"},
  {SKIN, PAIR, TR_HEAD, {60, 1675, -55}, {15, 20, 15}, "bhd ph headback"},
  {SKIN, PAIR, TR_HEAD, {72, 1635, 75}, {12, 30, 20}, "temple"},
  {SKIN, ONE, TR_HEAD, {0, 1690, 120}, {8, 20, 15}, "headfront forehead"},
  {SKIN, ONE, TR_HEAD, {0, 1680, 20}, {80, 50, 80}, "headside head head#"},
  {ANY, ONE, TR_HEAD, {0, 1605, 125}, {5, 12, 15}, "nose"},
  {KEYS, PAIR, TR_HEAD, {33, 1640, 100}, {14, 10, 12}, "eye eyeinner eyeouter"},
  {KEYS, PAIR, TR_HEAD, {25, 1570, 108}, {8, 10, 12}, "mouth"},
  {ANY, PAIR, TR_HEAD, {76, 1622, 15}, {10, 10, 12}, "ear"},

  {BONES, PAIR, TR_COLLAR, {25, 1430, 0}, {25, 40, 20}, "shoulder"},
  {INSIDE, PAIR, TR_COLLAR, {25, 1430, 0}, {25, 40, 20}, "collar clavicle"},
  {SKIN, PAIR, TR_COLLAR, {185, 1460, 0}, {12, 10, 12},
   "sho shoulder shouldertop acromium acromion acr ac cae"},
  {SKIN, PAIR, TR_COLLAR, {150, 1420, -75}, {35, 30, 20}, "shoulderback bsh"},
  {ANY, PAIR, TR_UPPER_ARM, {180, 1410, 0}, {4, 4, 4}, "sjc"},
  {KEYS, PAIR, TR_UPPER_ARM, {180, 1410, 0}, {4, 4, 4}, "shoulder"},
  {BONES, PAIR, TR_UPPER_ARM, {180, 1410, 0}, {2, 2, 2}, "arm uparm upperarm uarm humerus shldr"},
  {SKIN, PAIR, TR_UPPER_ARM, {470, 1452, -5}, {10, 10, 12},
   "elb elbow elbowout elbowlat elbowlateral lelbow hle lel"},
  {SKIN, PAIR, TR_UPPER_ARM, {470, 1368, -5}, {10, 10, 12},
   "elbowin elbowmed elbowmedial melb melbow hme mel"},
  {SKIN, PAIR, TR_UPPER_ARM, {340, 1445, 0}, {70, 35, 45},
   "upa upa# ua# uarm* upperarm* arm# bicep* tricep*"},
  {ANY, PAIR, TR_FOREARM, {475, 1410, 0}, {4, 4, 4}, "ejc"},
  {KEYS, PAIR, TR_FOREARM, {475, 1410, 0}, {4, 4, 4}, "elbow"},
  {BONES, PAIR, TR_FOREARM, {475, 1410, 0}, {2, 2, 2}, "forearm lowarm lowerarm farm radius"},
  {SKIN, PAIR, TR_FOREARM, {725, 1418, 38}, {10, 10, 12}, "wra wristin wristrad rsp iwr"},
  {SKIN, PAIR, TR_FOREARM, {725, 1418, -38}, {10, 10, 12}, "wrb wristout wristuln usp owr"},
  /* Laboratories differ on which side of the wrist is the medial one. */
  {SKIN, PAIR, TR_FOREARM, {725, 1415, 0}, {10, 8, 45}, "wristmed wristlat mwrist lwrist"},
  {SKIN, PAIR, TR_FOREARM, {725, 1435, 0}, {12, 15, 15}, "wri wrist wristtop"},
  {SKIN, PAIR, TR_FOREARM, {600, 1435, 0}, {70, 30, 40}, "frm fra fa# farm* forearm*"},
  {ANY, PAIR, TR_HAND, {730, 1410, 0}, {4, 4, 4}, "wjc"},
  {KEYS, PAIR, TR_HAND, {730, 1410, 0}, {4, 4, 4}, "wrist"},
  {BONES, PAIR, TR_HAND, {730, 1410, 0}, {2, 2, 2}, "hand"},
  {SKIN, PAIR, TR_HAND, {805, 1432, 8}, {15, 8, 15}, "fin hand hm2 finger"},
  {SKIN, PAIR, TR_HAND, {795, 1428, -32}, {15, 8, 12}, "handout ohand hm5"},
  {SKIN, PAIR, TR_HAND, {800, 1428, 30}, {15, 8, 12}, "handin ihand"},
  {INSIDE, PAIR, TR_HAND, {820, 1410, 25}, {25, 6, 10}, "index handindex1 index01 findex01"},
  {INSIDE, PAIR, TR_HAND, {810, 1410, -32}, {25, 6, 10}, "pinky handpinky1 pinky01 fpinky01"},
};
/* clang-format on */

static gboolean fits(const char *stem, const char *pattern, gsize length)
{
  const char last = pattern[length - 1];
  const gsize fixed = length - (last == '*' || last == '#');
  if (strncmp(stem, pattern, fixed) != 0)
    return FALSE;
  const gsize digits = last == '#' ? strspn(stem + fixed, "0123456789") : 0;
  return last == '*' || (stem[fixed + digits] == 0 && (last != '#' || digits > 0));
}

static gboolean fits_any(const char *stem, const char *patterns)
{
  while (*patterns) {
    const gsize length = strcspn(patterns, " ");
    if (fits(stem, patterns, length))
      return TRUE;
    patterns += length + (patterns[length] == ' ');
  }
  return FALSE;
}

const TrLandmarkRow *tr_landmark_row(TrDialect dialect, gboolean has_side, const char *stem)
{
  for (const TrLandmarkRow *row = rows; row < rows + G_N_ELEMENTS(rows); row++)
    if ((row->dialects & dialect) && (row->side == PAIR) == has_side && fits_any(stem, row->stems))
      return row;
  return NULL;
}
