-- Finding places, and the treasures that are found in them. The places themselves are data, in places/.

require("exploring.discovery")
require("exploring.charts")
require("exploring.trinkets")
require("exploring.beanstalk")
require("exploring.apparel")
